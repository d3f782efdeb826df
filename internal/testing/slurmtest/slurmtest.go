//go:build linux

// Package slurmtest runs a real Slurm controller on loopback for tests. Its nodes have no slurmd and scheduling
// is disabled, so it accepts or rejects jobs and runs none. It requires root and the Debian packages slurmctld, slurmdbd,
// slurm-client, munge, mariadb-server and libnss-wrapper. WHYBOT_TEST_SLURM_PREFIX selects another installation of Slurm:
// the directory that contains its bin and sbin.
package slurmtest

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// UserIDs maps the test users to their uids. They exist only in the environment of Lab.Env.
var UserIDs = map[string]uint32{"alice": 42001, "bob": 42002}

const (
	usersGroupID   = 42000
	startupTimeout = time.Minute
	// futureState excludes a node from the controller's initial registration request.
	futureState = " State=FUTURE"
)

// Lab is a temporary Slurm installation: an accounting database and at most one controller.
type Lab struct {
	t              testing.TB
	dir            string
	prefix         string
	accountingPort int
	stopController func()
}

// Cluster is the configuration of a controller.
type Cluster struct {
	Name string
	// Config holds lines of slurm.conf, and Gres lines of gres.conf, where DEVICES is replaced by a directory with files gpu0 to gpu7.
	// Nodes become idle, except those of a line with State=FUTURE.
	Config, Gres []string
	// SacctmgrCommands run before the controller starts, and ScontrolCommands after its nodes are idle.
	SacctmgrCommands, ScontrolCommands []string
}

// Start starts a Lab that stops when t ends. It skips t unless WHYBOT_TEST_SLURM is set.
func Start(t testing.TB) *Lab {
	t.Helper()
	if os.Getenv("WHYBOT_TEST_SLURM") == "" {
		t.Skip("set WHYBOT_TEST_SLURM=1 to test against a real Slurm")
	}
	dir, err := os.MkdirTemp("", "slurmtest") //nolint:usetesting // the test users need access to the directory
	l := &Lab{t: t, dir: dir, prefix: cmp.Or(os.Getenv("WHYBOT_TEST_SLURM_PREFIX"), "/usr"), stopController: func() {}}
	l.requireNoError(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	l.requireNoError(os.Chmod(dir, 0o755))
	l.accountingPort = l.findFreePort()

	passwd := "root:x:0:0::/:/bin/sh\nnobody:x:65534:65534::/:/bin/sh\n"
	for name, id := range UserIDs {
		passwd += fmt.Sprintf("%s:x:%d:%d::/:/bin/sh\n", name, id, usersGroupID) //nolint:modernize // only two iterations
	}
	l.writeFile("passwd", passwd)
	l.writeFile("group", fmt.Sprintf("root:x:0:\nnogroup:x:65534:\nusers:x:%d:\n", usersGroupID))
	l.writeFile("hosts", "127.0.0.1 login1 localhost\n")
	l.writeFile("cgroup.conf", "CgroupPlugin=disabled")
	for i := range 8 {
		l.writeFile(fmt.Sprint("gpu", i), "")
	}
	l.startAccounting()
	// A QOS can limit GPUs or shards only after a controller has registered that TRES in the database.
	l.startController(Cluster{Name: "first", Config: []string{
		"SelectType=select/cons_tres", "GresTypes=gpu,shard", "AccountingStorageTRES=gres/gpu,gres/gpu:a100,gres/shard",
		"NodeName=n1", "PartitionName=first Nodes=n1",
	}})
	return l
}

func (l *Lab) requireNoError(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *Lab) resolvePath(name string) string { return filepath.Join(l.dir, name) }

func (l *Lab) writeFile(name string, lines ...string) {
	mode := map[bool]os.FileMode{true: 0o600, false: 0o644}[name == "slurmdbd.conf"]
	l.requireNoError(os.WriteFile(l.resolvePath(name), []byte(strings.Join(lines, "\n")), mode))
}

func (l *Lab) findFreePort() int {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	l.requireNoError(err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port //nolint:forcetypeassert // a TCP listener has a TCP address
}

// Env returns the environment in which Slurm's commands connect to the lab. Slurm binds to the address of its host name,
// so nss_wrapper supplies a host name that resolves to loopback.
func (l *Lab) Env() []string {
	return []string{
		"PATH=" + l.prefix + "/bin:" + l.prefix + "/sbin:" + os.Getenv("PATH") + ":/usr/sbin",
		"SLURM_CONF=" + l.resolvePath("slurm.conf"), "MYSQL_UNIX_PORT=" + l.resolvePath("mysql.sock"),
		"LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_HOSTNAME=login1", "NSS_WRAPPER_HOSTS=" + l.resolvePath("hosts"),
		"NSS_WRAPPER_PASSWD=" + l.resolvePath("passwd"), "NSS_WRAPPER_GROUP=" + l.resolvePath("group"),
	}
}

func (l *Lab) newCommand(args ...string) *exec.Cmd {
	program := args[0]
	for _, directory := range []string{"bin", "sbin"} {
		if path, err := exec.LookPath(filepath.Join(l.prefix, directory, args[0])); err == nil {
			program = path
		}
	}
	cmd := exec.Command(program, args[1:]...) //nolint:noctx // daemons are stopped by signal
	cmd.Env, cmd.Dir = l.Env(), l.dir
	return cmd
}

// Run executes command as root and returns its combined output. It fails the test on an error.
func (l *Lab) Run(command string) string {
	l.t.Helper()
	output, err := l.newCommand(strings.Fields(command)...).CombinedOutput()
	if err != nil {
		l.t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// startDaemon starts command and waits up to startupTimeout for the command probe to succeed.
func (l *Lab) startDaemon(command, probe string) (stop func()) {
	l.t.Helper()
	cmd := l.newCommand(strings.Fields(command)...)
	logFile, err := os.Create(l.resolvePath(filepath.Base(cmd.Path) + ".log"))
	l.requireNoError(err)
	defer logFile.Close()
	cmd.Stdout, cmd.Stderr = logFile, logFile
	l.requireNoError(cmd.Start())
	stop = func() {
		_ = cmd.Process.Signal(syscall.SIGKILL) // the state is temporary, so no clean shutdown is needed
		_ = cmd.Wait()
	}
	l.t.Cleanup(stop)
	for deadline := time.Now().Add(startupTimeout); l.newCommand(strings.Fields(probe)...).Run() != nil; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			logText, _ := os.ReadFile(logFile.Name())
			l.t.Fatalf("%s did not start:\n%s", command, logText)
		}
	}
	return stop
}

func (l *Lab) listCommonSettings() []string {
	return []string{"SlurmUser=root", "AuthInfo=socket=" + l.resolvePath("munge.sock"), "CommunicationParameters=NoInAddrAny,NoCtldInAddrAny"}
}

func (l *Lab) startAccounting() {
	l.Run("mungekey -c -k munge.key")
	l.startDaemon("munged -F --key-file=munge.key --pid-file=munge.pid --seed-file=munge.seed --socket="+l.resolvePath("munge.sock"),
		"munge -n -S munge.sock")
	// A starting server deletes the temporary tables in its tmpdir, so two labs cannot share one.
	databaseFlags := " --no-defaults --user=root --innodb-log-file-size=16M --innodb-flush-log-at-trx-commit=0" +
		" --datadir=" + l.resolvePath("db") + " --tmpdir=" + l.dir
	l.Run("mariadb-install-db" + databaseFlags + " --skip-test-db --skip-name-resolve")
	l.startDaemon("mariadbd"+databaseFlags+" --skip-networking --socket="+l.resolvePath("mysql.sock"), "mariadb-admin --no-defaults ping")
	l.writeFile("slurmdbd.conf", append(l.listCommonSettings(), "DbdHost=login1", "DbdAddr=127.0.0.1",
		fmt.Sprint("DbdPort=", l.accountingPort),
		"PidFile="+l.resolvePath("slurmdbd.pid"), "StorageType=accounting_storage/mysql", "StorageHost=localhost", "StorageUser=root")...)
	l.writeConfig(Cluster{Name: "first"})
	l.startDaemon("slurmdbd -D", "sacctmgr show cluster")
}

func (l *Lab) writeConfig(c Cluster) {
	l.requireNoError(os.MkdirAll(l.resolvePath(c.Name), 0o755))
	lines := append(l.listCommonSettings(), "ClusterName="+c.Name, "SlurmctldHost=login1(127.0.0.1)",
		fmt.Sprint("SlurmctldPort=", l.findFreePort()), fmt.Sprint("SlurmdPort=", l.findFreePort()),
		"SlurmctldPidFile="+l.resolvePath("slurmctld.pid"), "StateSaveLocation="+l.resolvePath(c.Name),
		"SchedulerParameters=sched_interval=-1,bf_interval=-1", "SlurmdTimeout=0", "MailProg=/bin/true", "MaxJobCount=1000000",
		"ProctrackType=proctrack/linuxproc",
		"AccountingStorageType=accounting_storage/slurmdbd", "AccountingStorageHost=127.0.0.1",
		fmt.Sprint("AccountingStoragePort=", l.accountingPort), "AccountingStoragePass="+l.resolvePath("munge.sock"))
	for _, line := range c.Config {
		definition, isNodeLine := strings.CutPrefix(line, "NodeName=")
		if !isNodeLine {
			lines = append(lines, line)
			continue
		}
		list, hardware, _ := strings.Cut(strings.TrimSuffix(definition, futureState), " ")
		for name := range strings.FieldsSeq(l.Run("scontrol show hostnames " + list)) { // Slurm 24.05 requires one NodeAddr per name.
			lines = append(lines, "NodeName="+name+" "+hardware+" NodeAddr=127.0.0.1"+futureState)
		}
	}
	l.writeFile("slurm.conf", lines...)
	l.writeFile("gres.conf", strings.ReplaceAll(strings.Join(c.Gres, "\n"), "DEVICES", l.dir))
}

func (l *Lab) startController(c Cluster) {
	l.stopController()
	l.writeConfig(c)
	for _, command := range append([]string{"add cluster " + c.Name}, c.SacctmgrCommands...) {
		l.Run("sacctmgr -i " + command)
	}
	l.stopController = l.startDaemon("slurmctld -D", "scontrol show config")
}

// StartCluster replaces the running controller with one for c, and sets its nodes to idle.
func (l *Lab) StartCluster(c Cluster) {
	l.t.Helper()
	l.startController(c)
	time.Sleep(5 * time.Second) // the controller requests node registration about 3 seconds after it starts
	for _, line := range c.Config {
		if nodes := strings.Fields(line)[0]; strings.HasPrefix(nodes, "NodeName=") && !strings.HasSuffix(line, futureState) {
			l.Run("scontrol update " + nodes + " State=DOWN Reason=boot")
			l.Run("scontrol update " + nodes + " State=IDLE")
		}
	}
	for _, command := range c.ScontrolCommands {
		l.Run("scontrol " + command)
	}
}

// Version returns the version of the lab's Slurm, such as "24.05.8".
func (l *Lab) Version() string {
	fields := strings.Fields(l.Run("sbatch --version"))
	return fields[len(fields)-1]
}

// Submit runs sbatch on script as user. It returns the job id, or "" and sbatch's standard error.
func (l *Lab) Submit(user, script string) (id, rejection string) {
	cmd := l.newCommand("sbatch", "--parsable")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: UserIDs[user], Gid: usersGroupID}}
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(script), &stderr
	if output, err := cmd.Output(); err == nil {
		return strings.TrimSpace(string(output)), ""
	}
	return "", stderr.String()
}
