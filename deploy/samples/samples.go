// Package samples holds two sample clusters and some pastes, for the demo and for rules' examples.
package samples

import (
	"embed"
	"io/fs"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

//go:embed clusters pastes
var files embed.FS

// Clusters returns the directory of each sample cluster, by name.
func Clusters() map[string]fs.FS {
	clusters := map[string]fs.FS{}
	entries, _ := files.ReadDir("clusters") // an embedded directory cannot fail to open
	for _, entry := range entries {
		clusters[entry.Name()], _ = fs.Sub(files, "clusters/"+entry.Name())
	}
	return clusters
}

// Paste is a sample message with its expected answer.
type Paste struct {
	Title, Text, Cluster string
	// Cause is empty if the bot must not answer.
	Cause string
	// ExpectedPatterns holds patterns that the answer must match, in any letter case.
	ExpectedPatterns []string
}

// LoadPastes returns the sample pastes.
func LoadPastes() ([]Paste, error) {
	index, err := textfile.OpenFS(files, "pastes/index.yaml")
	if err != nil {
		return nil, err
	}
	var pastes []Paste
	root := yamlfile.Parse(index)
	for _, item := range root.List() {
		fields := item.Fields("file", "title", "cluster", "cause", "says")
		file, err := textfile.OpenFS(files, "pastes/"+fields["file"].Text())
		if err != nil {
			return nil, err
		}
		pastes = append(pastes, Paste{
			Title: fields["title"].Text(), Text: file.Text, Cluster: fields["cluster"].Text(),
			Cause: fields["cause"].Text(), ExpectedPatterns: fields["says"].Texts(),
		})
	}
	return pastes, root.Err()
}
