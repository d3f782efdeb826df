package cluster

import (
	"path"
	"strings"
)

// FileSystem is an entry of `file_systems` in site.yaml.
type FileSystem struct {
	Path string `expr:"path"`
	// Use is the purpose, as a phrase that completes "It is for ...".
	Use string `expr:"use"`
	// Scratch is true if the file system is intended for large temporary files.
	Scratch bool `expr:"scratch"`
}

// FindFileSystem returns the file system with the longest Path that contains file, or nil.
func (c *Cluster) FindFileSystem(file string) *FileSystem {
	var longestMatch *FileSystem
	for _, fs := range c.FileSystems {
		containsFile := strings.HasPrefix(path.Clean(file)+"/", strings.TrimSuffix(fs.Path, "/")+"/")
		if containsFile && (longestMatch == nil || len(fs.Path) > len(longestMatch.Path)) {
			longestMatch = fs
		}
	}
	return longestMatch
}

// LoginMapping maps chat users to cluster logins. The zero value maps no user.
type LoginMapping struct {
	// EmailDomain maps the verified address alice@EmailDomain to the login alice.
	EmailDomain string
	// SingleSignOn uses the chat username as the login, for users who authenticate through the site's identity provider.
	SingleSignOn bool
	// Overrides maps a chat user id to a login.
	Overrides map[string]string
}

// Identity holds the attributes of a chat user that the platform has verified. An unverified attribute is empty.
type Identity struct {
	ID, VerifiedEmail, SSOUsername string
}

// ResolveLogin returns the cluster login of identity, or "".
func (l LoginMapping) ResolveLogin(identity Identity) string {
	if login, overridden := l.Overrides[identity.ID]; overridden {
		return login
	}
	if name, domain, _ := strings.Cut(strings.ToLower(identity.VerifiedEmail), "@"); domain != "" && domain == strings.ToLower(l.EmailDomain) {
		return name
	}
	if l.SingleSignOn {
		return identity.SSOUsername
	}
	return ""
}
