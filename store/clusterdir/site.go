package clusterdir

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // embedded, so that the binary does not depend on the host's time zone database

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/store/cluster"
	"whybot/store/cpu"
	"whybot/store/hostlist"
	"whybot/store/scheduler/dialects"
)

// siteLoader applies site.yaml to the cluster that was parsed from Slurm's dumps. A name that is absent from the dumps
// is a warning, not an error, so that removing a node does not break an import.
type siteLoader struct {
	cluster  *cluster.Cluster
	warnings []string
}

func applySiteFile(c *cluster.Cluster, file textfile.File) (warnings []string, err error) {
	root := yamlfile.Parse(file)
	fields := root.Fields("title", "contact", "login_cpu", "cpus", "docs", "qos", "partitions", "timezone", "extra_options",
		"file_systems", "quota_command", "logins", "scheduler", "nodes", "queues")
	s := siteLoader{cluster: c}

	c.Title = cmp.Or(fields["title"].Text(), c.Title)
	c.Contact = fields["contact"].Text()
	if login := fields["login_cpu"]; login.IsPresent() {
		c.LoginCPU = s.identifyCPU(login)
	}
	c.DocsURLs = map[string]string{}
	for cause, link := range fields["docs"].Entries() {
		c.DocsURLs[cause] = link.URL()
	}
	c.Scheduler = yamlfile.OneOf(fields["scheduler"], dialects.ListNames())
	c.TimeZone = cmp.Or(parseValue(fields["timezone"], time.LoadLocation), c.TimeZone)
	c.QuotaCommand = fields["quota_command"].Text()
	for _, option := range fields["extra_options"].Texts() {
		c.ExtraOptions = append(c.ExtraOptions, strings.TrimLeft(option, "-"))
	}
	s.addFileSystems(fields["file_systems"])
	s.addLogins(fields["logins"])
	s.addNodes(fields["nodes"])
	s.addQueues(fields["queues"])
	s.addCPUs(fields["cpus"])
	s.addQOS(fields["qos"])
	s.addPartitions(fields["partitions"])
	return s.warnings, root.Err()
}

func (s *siteLoader) addWarning(value yamlfile.Value, warning string) {
	s.warnings = append(s.warnings, value.Location()+": "+warning)
}

func (s *siteLoader) identifyCPU(model yamlfile.Value) *cpu.CPU {
	if identified := cpu.Identify(model.Required().Text()); identified != nil {
		return identified
	}
	s.addWarning(model, fmt.Sprintf("the instruction sets of %q are unknown; add its generation, as in \"Zen 4\"", model.Text()))
	return &cpu.CPU{Model: model.Text()}
}

func (s *siteLoader) addCPUs(cpus yamlfile.Value) {
	hasNodes := len(s.cluster.Nodes) > 0
	for list, model := range cpus.Entries() {
		names, err := s.cluster.ExpandHostList(list)
		if err != nil {
			model.Failf("%w", err)
			return
		}
		identified := s.identifyCPU(model)
		var missing []string
		for _, name := range names {
			if !hasNodes {
				s.cluster.EnsureNode(name)
			}
			if node := s.cluster.FindNode(name); node != nil {
				node.CPU = identified
			} else {
				missing = append(missing, name)
			}
		}
		if len(missing) > 0 {
			s.addWarning(model, "Slurm has no node "+hostlist.Compress(missing))
		}
	}
}

func (s *siteLoader) addQOS(section yamlfile.Value) {
	for name, entry := range section.Entries() {
		fields := entry.Fields("on_request", "note")
		if qos := s.cluster.FindQOS(name); qos != nil {
			qos.OnRequest, qos.Note = fields["on_request"].Bool(), fields["note"].Text()
		} else {
			s.addWarning(entry, "Slurm has no QOS "+name)
		}
	}
}

func (s *siteLoader) addPartitions(section yamlfile.Value) {
	for name, entry := range section.Entries() {
		note := entry.Fields("note")["note"].Text()
		if partition := s.cluster.FindPartition(name); partition != nil {
			partition.Note = note
		} else {
			s.addWarning(entry, "Slurm has no partition "+name)
		}
	}
}

func (s *siteLoader) addFileSystems(section yamlfile.Value) {
	for path, entry := range section.Entries() {
		fields := entry.Fields("use", "scratch")
		s.cluster.FileSystems = append(s.cluster.FileSystems, &cluster.FileSystem{
			Path: path, Use: strings.TrimSuffix(fields["use"].Text(), "."), Scratch: fields["scratch"].Bool(),
		})
	}
}

func (s *siteLoader) addLogins(logins yamlfile.Value) {
	fields := logins.Fields("email_domain", "single_sign_on", "overrides")
	s.cluster.Logins = cluster.LoginMapping{
		EmailDomain: strings.TrimPrefix(fields["email_domain"].Text(), "@"), SingleSignOn: fields["single_sign_on"].Bool(),
		Overrides: map[string]string{},
	}
	for id, login := range fields["overrides"].Entries() {
		s.cluster.Logins.Overrides[id] = login.Text()
	}
}
