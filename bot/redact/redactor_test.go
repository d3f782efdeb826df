package redact_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/bot/redact"
	"whybot/internal/testing/proptest"
	"whybot/rules"
	"whybot/rules/scan"
)

func splitForm(form string) (before, secret, after string) {
	parts := strings.SplitN(form, "|", 3)
	return parts[0], parts[1], parts[2]
}

func TestSecretsRedactsEachForm(t *testing.T) {
	for _, form := range secretForms {
		before, secret, after := splitForm(form)
		expected := before + redact.Placeholder + strings.Repeat("\n", strings.Count(secret, "\n")) + after
		if actual, kinds := redact.Secrets(before + secret + after); actual != expected || len(kinds) == 0 {
			t.Errorf("got %q (%v)\nexpected %q", actual, kinds, expected)
		}
	}
}

// Programs print a child's output, or a request's body, as one string literal.
func TestSecretsRedactsEachFormInStringLiteral(t *testing.T) {
	for _, form := range secretForms {
		before, secret, after := splitForm(form)
		firstWord := strings.Fields(strings.Trim(secret, "\r\n> "))[0]
		for _, text := range []string{before + secret + after, secret + after} {
			if plain, _ := redact.Secrets(text); strings.Contains(plain, firstWord) {
				continue // only its name identifies it
			}
			for _, prefix := range []string{"one\n", "one\t", "\x1b[31m"} {
				if actual, _ := redact.Secrets(strconv.Quote(prefix + text + "\nlast")); strings.Contains(actual, firstWord) {
					t.Errorf("got %s", actual)
				}
			}
		}
	}
}

func TestSecretsKeepsHarmlessText(t *testing.T) {
	for _, text := range harmlessTexts {
		for _, variant := range []string{text, strconv.Quote(text + "\nnext")} {
			if actual, kinds := redact.Secrets(variant); actual != variant || kinds != nil {
				t.Errorf("got %q (%v)", actual, kinds)
			}
		}
	}
}

func TestSecretsKeepsBuiltinRuleExamples(t *testing.T) {
	set, err := rules.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	exampleCount := 0
	for _, rule := range set.ListRules() {
		for _, example := range rule.Examples {
			exampleCount++
			if actual, kinds := redact.Secrets(example.Paste + "\n" + example.File); kinds != nil {
				t.Errorf("%s: got %q (%v)", example.Location, actual, kinds)
			}
		}
	}
	if exampleCount == 0 {
		t.Error("the built-in rules have no examples")
	}
}

func TestRedactReplacesEveryOccurrence(t *testing.T) {
	for text, expected := range map[string]string{
		"denied for swordfish\nPGPASSWORD=swordfish; swordfishes": "denied for #\nPGPASSWORD=#; swordfishes",
		"PASSWORD='p@ss w0rd' x=p%40ss+w0rd -pp@ss w0rd":          "PASSWORD='#' x=# -p#",
		"API_KEY=" + hexKey + "\n/cache/" + hexKey[:20] + "…":     "API_KEY=#\n/cache/#…",
		"AKIA" + "Q7LM2XV9RT4BN8KC:" + random + "/x+Y":            "#:#",
		"TOKEN=imagenet_project_" + random + " imagenet_project_": "TOKEN=# imagenet_project_",
		"PASSWORD=1234 step 1234":                                 "PASSWORD=# step 1234",
		"API_\x1b[01;31mTOKEN\x1b[m=" + random:                    "API_TOKEN=#",
		"\x1b]8;;https://a:hunter2@example.org\alink":             "link",
		"\x1b[31merror\x1b[m":                                     "\x1b[31merror\x1b[m",
	} {
		if actual := new(redact.Redactor).Redact(text); actual != strings.ReplaceAll(expected, "#", redact.Placeholder) {
			t.Errorf("Redact(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestRedactTruncatedReplacesPartOfKnownSecret(t *testing.T) {
	var r redact.Redactor
	r.Learn("password=swordfish")
	expected := "…" + redact.Placeholder + " failed for " + redact.Placeholder + "…"
	if actual := r.RedactTruncated("…dfish failed for swo…"); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestFingerprintsMatchOnlyWithSameKeyAndScope(t *testing.T) {
	longToken := strings.Repeat(hexKey, 12)
	for _, secret := range []string{"swordfish", "correct horse", hexKey, longToken} {
		first := redact.NewRedactor([]byte("key"), "thread", nil)
		first.Learn("PASSWORD='" + secret + "'")
		fingerprints := append(first.ListNewFingerprints(), "", "malformed:-1:zz")
		if strings.Contains(strings.Join(fingerprints, ""), secret[:7]) {
			t.Errorf("the fingerprints %q contain %q", fingerprints, secret)
		}
		text := "cannot open /data/" + secret + ": denied"
		later := redact.NewRedactor([]byte("key"), "thread", fingerprints)
		if actual := later.Redact(text); actual != "cannot open /data/"+redact.Placeholder+": denied" {
			t.Errorf("got %q", actual)
		}
		if !slices.Equal(later.Kinds(), []string{"a password"}) || later.ListNewFingerprints() != nil {
			t.Errorf("got the kinds %q and the new fingerprints %q", later.Kinds(), later.ListNewFingerprints())
		}
		for key, scope := range map[string]string{"other key": "thread", "key": "other thread"} {
			if actual := redact.NewRedactor([]byte(key), scope, fingerprints).Redact(text); actual != text {
				t.Errorf("with %q and %q, got %q", key, scope, actual)
			}
		}
	}
}

func TestSecretsFindsSecretAtAnyOffset(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		filler := rapid.SampledFrom([]string{"x ", "token: 1 ", "é\n"}).Draw(t, "filler")
		before := strings.Repeat(filler, rapid.IntRange(0, 3000).Draw(t, "before"))
		after := strings.Repeat(filler, rapid.IntRange(0, 3000).Draw(t, "after"))
		if actual, _ := redact.Secrets(before + "token=" + random + " " + after); actual != before+"token="+redact.Placeholder+" "+after {
			t.Fatalf("the secret is not replaced, or other text is")
		}
	})
}

// checkInvariants verifies that redaction keeps the line count, reports every change, and is idempotent.
func checkInvariants(t rapid.TB, text string) {
	actual, kinds := redact.Secrets(text)
	if strings.Count(actual, "\n") != strings.Count(text, "\n") || (actual == scan.StripEscapes(text)) != (kinds == nil) {
		t.Fatalf("%q became %q (%v)", text, actual, kinds)
	}
	if again, _ := redact.Secrets(actual); again != actual {
		t.Fatalf("%q became %q, and then %q", text, actual, again)
	}
}

func TestSecretsIsIdempotentAndKeepsLineCount(t *testing.T) {
	pieces := slices.Concat(secretForms, harmlessTexts)
	proptest.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 20).Draw(t, "pieces") {
			text.WriteString(strings.Replace(piece, "|", "", 2) + rapid.SampledFrom([]string{"\n", "\r\n", " ", ""}).Draw(t, "separator"))
		}
		checkInvariants(t, text.String())
	})
}

func FuzzSecrets(f *testing.F) {
	for _, form := range secretForms {
		f.Add(strings.Replace(form, "|", "", 2))
	}
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, text) })
}

// BenchmarkSecrets runs each input at two sizes. Equal throughput shows that the time is linear.
func BenchmarkSecrets(b *testing.B) {
	for _, c := range []struct{ name, piece string }{
		{"Plain", "step 120 of 9000: residual 1.5e-07, 4096 tokens/s\n"},
		{"NearMisses", "step 120 tokens_per_sec: 5120.5 PASS=1 pad_token=<pad> via https://example.org:443/a\n"},
		{"Secrets", "export DB_PASSWORD=hunter2 API_KEY=" + random + "\n"},
		{"NamesOnly", "token=password="},
		{"Punctuation", "a://:*:@$1$<<<"},
		{"KeyHeaders", "-----BEGIN PRIVATE KEY-----\n"},
	} {
		for _, size := range []int{256 << 10, 1 << 20} {
			text := strings.Repeat(c.piece, size/len(c.piece))
			b.Run(c.name+"/"+strconv.Itoa(size>>10)+"KiB", func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					redact.Secrets(text)
				}
			})
		}
	}
}
