// Package pgtest runs a temporary PostgreSQL server on loopback. It needs the server's binaries,
// version 15 or later, on the PATH or in Debian's directory for them.
package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// nobodyUID runs the server if the test runs as root, which PostgreSQL rejects.
	nobodyUID = 65534
	timeout   = time.Minute
)

// Server is a running PostgreSQL server. It stops when its test ends.
type Server struct {
	// Password is part of every URL that CreateDatabase returns.
	Password string

	t                 testing.TB
	binDirectory, dir string
	address           string
	databaseCount     atomic.Int64
	stop              func()
}

// Start skips the test unless WHYBOT_TEST_POSTGRES is set. It takes a second or two, so subtests should share a server.
func Start(t testing.TB) *Server {
	t.Helper()
	if os.Getenv("WHYBOT_TEST_POSTGRES") == "" {
		t.Skip("set WHYBOT_TEST_POSTGRES=1 to test against a real PostgreSQL")
	}
	dir, err := os.MkdirTemp("", "pgtest") //nolint:usetesting // the server's user must be able to enter it
	s := &Server{Password: rand.Text(), t: t, dir: dir, stop: func() {}}
	s.must(err)
	t.Cleanup(func() {
		s.stop()
		_ = os.RemoveAll(dir)
	})
	if os.Geteuid() == 0 {
		s.must(os.Chown(dir, nobodyUID, nobodyUID))
	}
	s.binDirectory, s.address = s.findBinDirectory(), s.findFreeAddress()
	s.must(os.WriteFile(filepath.Join(dir, "password"), []byte(s.Password), 0o644))
	// The ICU collation matches a production server, and differs from SQLite's byte order.
	initdb := s.newCommand("initdb", "--username=whybot", "--pwfile=password", "--auth=md5", "--no-sync",
		"--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	s.start()
	return s
}

// CreateDatabase creates an empty database and returns its URL.
func (s *Server) CreateDatabase(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("store", s.databaseCount.Add(1))
	if err := s.execute("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return s.formatURL(name)
}

// Restart stops the server without a clean shutdown, and returns once it accepts connections at the same address.
func (s *Server) Restart() {
	s.t.Helper()
	s.stop()
	s.start()
}

func (s *Server) start() {
	s.t.Helper()
	host, port, _ := net.SplitHostPort(s.address)
	// Without fsync, a commit survives a crash of the server, but not of the machine.
	server := s.newCommand("postgres", "-h", host, "-p", port, "-k", "",
		"-c", "fsync=off", "-c", "shared_buffers=32MB", "-c", "max_connections=200")
	log, err := os.Create(filepath.Join(s.dir, "log"))
	s.must(err)
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	s.must(server.Start())
	s.stop = func() {
		_ = server.Process.Signal(syscall.SIGQUIT)
		_ = server.Wait()
	}
	for deadline := time.Now().Add(timeout); s.execute("SELECT 1") != nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			output, _ := os.ReadFile(log.Name())
			s.t.Fatalf("PostgreSQL did not start:\n%s", output)
		}
	}
}

func (s *Server) formatURL(database string) string {
	return fmt.Sprintf("postgres://whybot:%s@%s/%s?sslmode=disable", s.Password, s.address, database)
}

func (s *Server) execute(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.formatURL("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (s *Server) newCommand(program string, args ...string) *exec.Cmd {
	argv := append([]string{filepath.Join(s.binDirectory, program), "-D", "data"}, args...)
	if id := strconv.Itoa(nobodyUID); os.Geteuid() == 0 {
		argv = append([]string{"setpriv", "--reuid", id, "--regid", id, "--clear-groups", "--pdeathsig", "QUIT"}, argv...)
	}
	cmd := exec.Command(argv[0], argv[1:]...) //nolint:noctx // the server is stopped by signal
	cmd.Dir = s.dir
	return cmd
}

func (s *Server) findBinDirectory() string {
	s.t.Helper()
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1])
	}
	initdb, err := exec.LookPath("initdb")
	s.must(err)
	return filepath.Dir(initdb)
}

func (s *Server) findFreeAddress() string {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	s.must(err)
	defer listener.Close()
	return listener.Addr().String()
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
