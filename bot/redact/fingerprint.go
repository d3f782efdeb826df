package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxFingerprintCount is the maximum number of fingerprints that one Redactor returns.
	maxFingerprintCount = 100
	macLength           = 16
)

// fingerprintSet recognises secrets without holding them. A fingerprint is "KIND:LENGTH:HMAC", which is part of the store's format.
type fingerprintSet struct {
	// mac is nil if the Redactor has no key.
	mac       hash.Hash
	scope     string
	kindByMAC map[string]string
	lengths   []int
	buffer    []byte
}

// NewRedactor returns a Redactor that also redacts the secrets whose fingerprints were computed with the same key and scope.
// key must not be stored with the fingerprints: with both, a weak password can be found by trying candidates. Equal secrets in
// different scopes have different fingerprints.
func NewRedactor(key []byte, scope string, fingerprints []string) *Redactor {
	set := fingerprintSet{mac: hmac.New(sha256.New, key), scope: scope, kindByMAC: map[string]string{}}
	for _, fingerprint := range fingerprints {
		var mac string
		kind, rest, _ := strings.Cut(fingerprint, ":")
		digits, rest, _ := strings.Cut(rest, ":")
		length, lengthErr := strconv.Atoi(digits)
		if _, err := fmt.Sscanf(rest, "%x", &mac); err != nil || lengthErr != nil || length < minKnownLength {
			continue
		}
		if set.kindByMAC[mac] = kind; !slices.Contains(set.lengths, length) {
			set.lengths = append(set.lengths, length)
		}
	}
	return &Redactor{known: knownSecrets{fingerprints: set}}
}

// ListNewFingerprints returns the fingerprints of the secrets that r has detected, other than those given to NewRedactor.
func (r *Redactor) ListNewFingerprints() (fingerprints []string) {
	set := &r.known.fingerprints
	for _, value := range r.known.values {
		if set.mac == nil || len(fingerprints) == maxFingerprintCount {
			break
		}
		if mac := set.computeMAC(value); set.kindByMAC[string(mac)] == "" {
			fingerprints = append(fingerprints, fmt.Sprintf("%s:%d:%x", r.known.kindByValue[value], min(len(value), maxKnownLength), mac))
		}
	}
	return fingerprints
}

// computeMAC covers the first maxKnownLength bytes of value. The result is valid until the next call.
func (s *fingerprintSet) computeMAC(value string) []byte {
	s.buffer = append(append(append(s.buffer[:0], s.scope...), 0), value[:min(len(value), maxKnownLength)]...)
	s.mac.Reset()
	s.mac.Write(s.buffer)
	s.buffer = s.mac.Sum(s.buffer[:0])
	return s.buffer[:macLength]
}

// findFingerprinted returns the words of text that have a fingerprint.
func (k *knownSecrets) findFingerprinted(text string) (matches []match) {
	set := &k.fingerprints
	for start, end := range listWindows(text, set.lengths) {
		kind := set.kindByMAC[string(set.computeMAC(text[start:end]))]
		if kind == "" || overlapsPlaceholder(text, start, end) || len(matches) > 0 && end <= matches[len(matches)-1].end {
			continue
		}
		if end-start == maxKnownLength {
			end = skipWhile(text, end, isTokenByte)
		}
		matches = append(matches, match{start, end, kind})
	}
	return matches
}
