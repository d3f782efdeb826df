package redact

import "strings"

// nameClass is what a name says about its value.
type nameClass int

const (
	ordinaryName nameClass = iota
	// weakName, such as key or pad_token, usually names something harmless.
	weakName
	// keyName, such as WANDB_KEY or auth, names a generated credential or else a setting.
	keyName
	// tokenName, such as HF_TOKEN or api_key, names a generated credential.
	tokenName
	// shortPasswordName, such as pass or pw, names a password or else something unrelated.
	shortPasswordName
	passwordName
)

// maxNameLength is the length of the longest word that is classified.
const maxNameLength = 80

var (
	classByPart = func() map[string]nameClass {
		classes := map[string]nameClass{}
		for class, parts := range map[nameClass]string{
			passwordName: "password passwd passphrase passcode passwort passw pword pswd psswd pwrd kennwort contrasena senha sshpass " +
				"storepass keypass requirepass bindpw rootpw psk",
			shortPasswordName: "pass pwd pw mdp",
			tokenName:         "token tkn secret jwt bearer authorization",
			keyName: "auth credential credentials cred creds cookie pat tok otp totp license licence serial sessionid signature sig webhook " +
				"wandb",
			weakName: "key",
		} {
			for part := range strings.FieldsSeq(parts) {
				classes[part] = class
			}
		}
		return classes
	}()
	classByPhrase = map[string]nameClass{
		"serial number": keyName, "activation code": keyName, "access code": tokenName, "auth code": tokenName, "license code": keyName,
		"identified by": passwordName,
	}
	// credentialQualifiers make a key or a pass a credential.
	credentialQualifiers = newSet("api access secret private priv auth account app client consumer master admin root license licence " +
		"activation product installation encryption signing subscription service shared db database user my smtp mail email ftp sftp scp " +
		"sql mysql pg postgres mongo redis ldap proxy registry docker git login irods aws s3 wandb hf vnc keystore")
	// harmlessQualifiers make a token, a key or a pass something else.
	harmlessQualifiers = newSet("pad eos bos unk sep cls mask special start stop end next prev last first second third final max min n num " +
		"per input output image vocab unexpected cache sort partition primary foreign unique public pub host hash lookup map dict index " +
		"group object row column col node job task run rng random idempotency qc filter test tests forward backward single multi one two " +
		"low high band render compiler function method type old")
	// ignoredSuffixes may follow a name without changing its meaning.
	ignoredSuffixes = newSet("value val str string text plain plaintext data b64 base64 base hex prod dev test old new default ro rw " +
		"read write v")
	// metadataSuffixes name a property of a secret, and not the secret.
	metadataSuffixes = newSet("file files path dir directory id ids name names url uri endpoint server host port user username len length " +
		"size count type hash sha digest md env var prompt cmd command stdin fd ttl expiry expires timeout policy method mode index idx " +
		"sec second txt json yaml yml py sh so go c h cpp log pem error err exception fingerprint uuid ref version")
)

// classifyName classifies an identifier or an option by its last significant part. previousWord qualifies a name of one part, as
// in "API key", and may be empty.
func classifyName(name, previousWord string) nameClass {
	if len(name) > maxNameLength {
		return ordinaryName
	}
	var buffer [maxNameLength]byte
	class, qualifier, hasSuffix := ordinaryName, previousWord, false
	for start, end := findNamePart(name, 0); start < end; start, end = findNamePart(name, end) {
		part := buffer[:0]
		for i := start; i < end; i++ {
			part = append(part, name[i]|0x20)
		}
		switch partClass := classifyPart(part, qualifier); {
		case class != ordinaryName && metadataSuffixes[string(part)]:
			class = ordinaryName
		case partClass != ordinaryName:
			class, hasSuffix = partClass, false
		case class != ordinaryName && !ignoredSuffixes[string(part)]:
			hasSuffix = true
		}
		qualifier = name[start:end]
	}
	if hasSuffix { // such as TOKEN_GITHUB, but also token_loss
		return [...]nameClass{passwordName: shortPasswordName, tokenName: keyName, keyName: weakName, shortPasswordName: weakName}[class]
	}
	return class
}

// findNamePart returns the range of the first part of name from offset on. Parts are runs of letters, split at camel case.
func findNamePart(name string, offset int) (start, end int) {
	start = skipWhile(name, offset, func(c byte) bool { return !isLetter(c) })
	end = skipWhile(name, start, isUpper)
	if end-start > 1 && isLower(byteAt(name, end)) { // the first part of APIKey
		return start, end - 1
	}
	return start, skipWhile(name, end, isLower)
}

// classifyPart classifies one part of a name, in lower case. qualifier is the part before it.
func classifyPart(part []byte, qualifier string) nameClass {
	class := classByPart[string(part)]
	if class == ordinaryName {
		return classifyCompound(part, qualifier)
	}
	switch qualifier = strings.ToLower(qualifier); {
	case class == passwordName:
	case harmlessQualifiers[qualifier] && string(part) != "secret":
		if class == tokenName {
			return weakName
		}
		return ordinaryName
	case class == shortPasswordName && credentialQualifiers[qualifier]:
		return passwordName
	case class == weakName && credentialQualifiers[qualifier]:
		return tokenName
	case class == weakName && qualifier != "":
		return keyName
	}
	return class
}

// classifyCompound classifies a part that lacks a separator, such as pgpassword or apikey, or that ends a phrase.
func classifyCompound(part []byte, qualifier string) nameClass {
	if string(part) == "code" || string(part) == "number" || string(part) == "by" {
		return classByPhrase[strings.ToLower(qualifier)+" "+string(part)]
	}
	for _, suffix := range [...]string{"password", "passwd", "passphrase", "secret", "token", "key", "pass", "pwd", "pw"} {
		prefixLength := len(part) - len(suffix)
		if prefixLength <= 0 || part[len(part)-1] != suffix[len(suffix)-1] || string(part[prefixLength:]) != suffix {
			continue
		}
		if prefix := string(part[:prefixLength]); len(suffix) > len("pass") || credentialQualifiers[prefix] {
			return classifyPart(part[prefixLength:], prefix)
		}
	}
	return ordinaryName
}

// publicNames are the parts of a name whose value is random but not secret.
var publicNames = newSet("id ids uid uuid guid hash hashes sha md blake digest checksum sum commit revision rev ref etag fingerprint " +
	"public pub pubkey ssh ecdsa rsa ed nistp integrity nonce salt seed job jobid run session request trace task container pod version " +
	"build branch tag file directory dir path name symbol function sequence seq smiles inchikey base cache certificate cert gdown")

// isPublicName reports whether name, such as commit or request_id, marks a random value as harmless.
func isPublicName(name string) bool {
	for start, end := findNamePart(name, 0); start < end; start, end = findNamePart(name, end) {
		if publicNames[strings.ToLower(name[start:end])] {
			return true
		}
	}
	return false
}
