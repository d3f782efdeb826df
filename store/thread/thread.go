package thread

import (
	"slices"
	"time"

	"whybot/internal/textfile"
)

// Thread holds the stored pastes and cases of one thread, oldest first.
type Thread struct {
	Key    MessageKey
	Pastes []Paste
	Cases  []*Case
}

// Paste is the stored part of a message.
type Paste struct {
	ID, Thread MessageKey
	// Case is empty for a message that is not part of a diagnosis, such as a staff reply.
	Case      MessageKey
	SenderID  string
	FromStaff bool
	// IsRequest means that the message mentions the bot or is a direct message.
	IsRequest  bool
	ReceivedAt time.Time
	// Files are redacted excerpts. The message's own text has an empty name.
	Files []textfile.File
}

// CollectFiles returns the files of pastes, in order.
func CollectFiles(pastes []Paste) (files []textfile.File) {
	for _, p := range pastes {
		files = append(files, p.Files...)
	}
	return files
}

// Clone returns a copy whose pastes and cases can be changed without affecting t.
func (t Thread) Clone() Thread {
	t.Pastes, t.Cases = slices.Clone(t.Pastes), slices.Clone(t.Cases)
	for i, c := range t.Cases {
		t.Cases[i] = new(*c)
		t.Cases[i].RejectedRules = slices.Clone(c.RejectedRules)
	}
	return t
}

// FindPaste returns the paste of the message id, or the zero Paste if none is stored.
func (t Thread) FindPaste(id MessageKey) Paste {
	if i := slices.IndexFunc(t.Pastes, func(p Paste) bool { return p.ID == id }); i >= 0 {
		return t.Pastes[i]
	}
	return Paste{}
}

// ListPastes returns the pastes that belong to c, in a new slice.
func (t Thread) ListPastes(c *Case) (pastes []Paste) {
	for _, p := range t.Pastes {
		if p.Case == c.ID {
			pastes = append(pastes, p)
		}
	}
	return pastes
}

// FindCase returns the case id, or nil.
func (t Thread) FindCase(id MessageKey) *Case {
	return t.FindLatestCase(func(c *Case) bool { return c.ID == id })
}

// FindLatestCase returns the latest case that satisfies predicate, or nil.
func (t Thread) FindLatestCase(predicate func(*Case) bool) *Case {
	for _, c := range slices.Backward(t.Cases) {
		if predicate(c) {
			return c
		}
	}
	return nil
}

// AuthorID returns the sender of the thread's first message, or "" if that message is not stored.
func (t Thread) AuthorID() string { return t.FindPaste(t.Key).SenderID }

// Change is the effect of one event on the store. Deletions are applied first.
type Change struct {
	Pastes []Paste
	Cases  []Case
	// Reports replace the stored reports of Cases.
	Reports []Report
	// CreatedPosts holds the replies that the platform has accepted, by case.
	CreatedPosts                map[MessageKey]Post
	DeletedPastes, DeletedCases []MessageKey
}
