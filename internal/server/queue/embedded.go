package queue

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// ErrInUse says that another process runs the NATS of a data folder.
var ErrInUse = errors.New("another tested-server is using this folder")

// Embedded is a NATS server in this process. It listens on no port, and other commands
// of the same user reach it through a socket in the data folder.
type Embedded struct {
	server *server.Server
	folder *os.File
	socket net.Listener
}

// Embed starts the NATS server that keeps its data below dir.
func Embed(dir string, log *slog.Logger) (_ *Embedded, err error) {
	dir = filepath.Join(dir, "nats")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	e := &Embedded{}
	if e.folder, err = os.Open(dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			e.Close()
		}
	}()
	if syscall.Flock(int(e.folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Dir(dir), ErrInUse)
	}
	// By default NATS syncs every two minutes, and a power cut would lose what it has acknowledged.
	e.server, err = server.NewServer(&server.Options{DontListen: true, NoSigs: true, JetStream: true, StoreDir: dir, SyncAlways: true})
	if err != nil {
		return nil, err
	}
	e.server.SetLogger(natsLog{log}, false, false)
	if e.server.Start(); !e.server.ReadyForConnections(time.Minute) || !e.server.JetStreamEnabled() {
		return nil, fmt.Errorf("the store in %s does not open", dir)
	}
	_ = os.Remove(socketIn(e.folder))
	if e.socket, err = net.Listen("unix", socketIn(e.folder)); err != nil {
		return nil, err
	}
	go e.serveSocket()
	return e, nil
}

// socketIn goes through the folder's descriptor where it can, since a socket's path holds only 107 bytes.
func socketIn(folder *os.File) string {
	dir := fmt.Sprintf("/proc/self/fd/%d", folder.Fd())
	if _, err := os.Stat(dir); err != nil {
		dir = folder.Name()
	}
	return filepath.Join(dir, "socket")
}

func (e *Embedded) serveSocket() {
	for {
		outside, err := e.socket.Accept()
		if err != nil {
			return
		}
		inside, err := e.server.InProcessConn()
		if err != nil {
			_ = outside.Close()
			return
		}
		go pump(inside, outside)
		go pump(outside, inside)
	}
}

func pump(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

// Option connects a client to the server.
func (e *Embedded) Option() nats.Option { return nats.InProcessServer(e.server) }

// Close stops the server, with all its data on disk.
func (e *Embedded) Close() {
	if e.socket != nil {
		_ = e.socket.Close()
	}
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	_ = e.folder.Close()
}

// Beside connects a client to the server that another process has embedded in a data folder.
func Beside(dir string) nats.Option { return nats.InProcessServer(dataFolder(dir)) }

type dataFolder string

func (dir dataFolder) InProcessConn() (net.Conn, error) {
	folder, err := os.Open(filepath.Join(string(dir), "nats"))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return net.Dial("unix", socketIn(folder))
}

// natsLog passes on only what an operator must know.
type natsLog struct{ log *slog.Logger }

func (natsLog) Noticef(string, ...any) {}
func (natsLog) Debugf(string, ...any)  {}
func (natsLog) Tracef(string, ...any)  {}

func (l natsLog) Warnf(format string, args ...any) {
	l.log.Warn("NATS: " + fmt.Sprintf(format, args...))
}
func (l natsLog) Errorf(format string, args ...any) {
	l.log.Error("NATS: " + fmt.Sprintf(format, args...))
}
func (l natsLog) Fatalf(format string, args ...any) { l.Errorf(format, args...) }
