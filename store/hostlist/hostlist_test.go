package hostlist_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/store/hostlist"
)

func TestExpandAndCompress(t *testing.T) {
	for list, names := range map[string]string{
		"":                  "",
		"login":             "login",
		"cpu[098-100,116]":  "cpu098 cpu099 cpu100 cpu116",
		"a1,n[9-10]":        "a1 n9 n10",
		"r1n[1-2],r2n[1-2]": "r1n1 r1n2 r2n1 r2n2",
	} {
		if actual, err := hostlist.Expand(list); err != nil || strings.Join(actual, " ") != names {
			t.Errorf("Expand(%q) = %v, %v", list, actual, err)
		}
		if actual := hostlist.Compress(strings.Fields(names)); actual != list {
			t.Errorf("Compress(%s) = %q", names, actual)
		}
	}
	if actual, _ := hostlist.Expand("r[1-2]n[1,3]-ib"); strings.Join(actual, " ") != "r1n1-ib r1n3-ib r2n1-ib r2n3-ib" {
		t.Errorf("two ranges in a name: %v", actual)
	}
}

func TestExpandRejectsInvalidList(t *testing.T) {
	for list, expectedMessage := range map[string]string{
		"cpu[1-4":                        "unmatched bracket",
		"cpu1]":                          "unmatched bracket",
		"cpu[4-1]":                       "expected a range such as 001-004",
		"cpu[a]":                         "expected a range such as 001-004",
		"cpu[0-999999999]":               "more than 200000",
		"a[1-999]b[1-999]":               "more than 200000",
		"n" + strings.Repeat("[1]", 300): "longer than 253",
	} {
		if _, err := hostlist.Expand(list); err == nil || !strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("Expand(%.20q): %v", list, err)
		}
	}
}

func survivesRoundTrip(names []string) bool {
	expanded, err := hostlist.Expand(hostlist.Compress(names))
	return err == nil && slices.Equal(slices.Sorted(slices.Values(expanded)), slices.Compact(slices.Sorted(slices.Values(names))))
}

func TestCompressRoundTrips(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		if names := rapid.SliceOf(rapid.StringMatching(`(n|r1n|gpu-)[0189]{0,3}`)).Draw(t, "names"); !survivesRoundTrip(names) {
			t.Fatalf("compressed to %s", hostlist.Compress(names))
		}
	})
}

func FuzzExpand(f *testing.F) {
	f.Add("cpu[001-004,9],r[1-2]n[08-11]")
	f.Fuzz(func(t *testing.T, list string) {
		if names, err := hostlist.Expand(list); err == nil && !survivesRoundTrip(names) {
			t.Errorf("%q compressed to %s", names, hostlist.Compress(names))
		}
	})
}
