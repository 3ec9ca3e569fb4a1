//go:build unix

package external

import (
	"io"
	"os/exec"
	"sync"
	"syscall"
)

func shell(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// A group is a process group. Its leader only waits for its input to close, and then
// kills the group. So the group ends with this program, even if that is killed.
type group struct {
	leader   *exec.Cmd
	lifeline io.Closer

	mu    sync.Mutex
	ended bool // its number may now be another group's
}

// startGroup starts cmd in a new group.
func startGroup(cmd *exec.Cmd) (_ *group, err error) {
	g := &group{leader: shell(`trap "" HUP TERM; read -r _; kill -s KILL 0`)}
	g.leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if g.lifeline, err = g.leader.StdinPipe(); err != nil {
		return nil, err
	}
	if err := g.leader.Start(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	return g, nil
}

// terminate asks every process to end.
func (g *group) terminate() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.ended {
		_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGTERM) // kill follows in any case
	}
}

// kill ends every process.
func (g *group) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.ended {
		g.ended = true
		_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL) // fails only if none is left
		_ = g.lifeline.Close()
		_ = g.leader.Wait() // reports that it was killed
	}
}
