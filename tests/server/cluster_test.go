package server

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	nats "github.com/nats-io/nats-server/v2/server"
)

const (
	// nodeVariable makes the test's own program a NATS node.
	nodeVariable = "TESTED_TEST_NODE"
	password     = "hunter2"
)

type node struct{ Name, Dir, Client, Cluster, Routes string }

func portOf(address string) int {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(text)
	return port
}

func runNode(settings string) {
	var n node
	if err := json.Unmarshal([]byte(settings), &n); err != nil {
		panic(err)
	}
	server, err := nats.NewServer(&nats.Options{
		ServerName: n.Name, Host: "127.0.0.1", Port: portOf(n.Client), Username: "tested", Password: password, JetStream: true, StoreDir: n.Dir,
		Cluster: nats.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: portOf(n.Cluster)}, Routes: nats.RoutesFromStr(n.Routes),
	})
	if err != nil {
		panic(err)
	}
	server.ConfigureLogger()
	server.Start()
	select {}
}

// startCluster returns three nodes, and the URLs of all.
func startCluster(t *testing.T) (nodes []*process, url string) {
	all := make([]node, 3)
	var routes, urls []string
	for i := range all {
		all[i] = node{Name: fmt.Sprint("node-", i), Dir: t.TempDir(), Client: freeAddress(t), Cluster: freeAddress(t)}
		routes, urls = append(routes, "nats://"+all[i].Cluster), append(urls, "nats://tested:"+password+"@"+all[i].Client)
	}
	for _, n := range all {
		n.Routes = strings.Join(routes, ",")
		settings, _ := json.Marshal(n)
		command := exec.Command(os.Args[0])
		command.Env = append(os.Environ(), nodeVariable+"="+string(settings))
		nodes = append(nodes, launch(t, command, "Server is ready"))
	}
	return nodes, strings.Join(urls, ",")
}

func TestAClusterOutlivesANodeAndAWorker(t *testing.T) {
	t.Parallel()
	nodes, url := startCluster(t)
	s := serve(t, "--nats", url, "--jobs", "0", newCourse(t))
	var workers []*process
	for range 2 {
		command := exec.Command(binary, append([]string{"worker", "--data", t.TempDir(), "--jobs", "1"}, judging...)...)
		command.Env = append(os.Environ(), "TESTED_NATS="+url)
		workers = append(workers, launch(t, command, "working"))
	}
	verdicts := map[string]string{}
	submitSome := func() {
		for range 3 {
			for source, verdict := range map[string]string{slow: "OK", wrong: "WA"} {
				// As a platform would, it repeats a request that may not have got through.
				once := s.with("Idempotency-Key", fmt.Sprint(len(verdicts)))
				eventually(t, "a submission to be taken", func() bool {
					r := once.do("POST", "/v1/judgements", double(source))
					if r.ID != "" {
						verdicts[r.ID] = verdict
					}
					return r.ID != ""
				})
			}
		}
	}
	submitSome()
	for _, child := range workers[1].children() {
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", child))
		arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", child))
		if held := string(environment) + string(arguments); !strings.Contains(held, "PATH=") || strings.Contains(held, password) {
			t.Errorf("a judging process has %q", held)
		}
	}
	workers[0].signal(syscall.SIGKILL)
	// The node to lose is the one that leads the queue.
	leader := nodes[0]
	for _, n := range nodes {
		if strings.Contains(n.said(), "new stream leader for '$G > tested-jobs'") {
			leader = n
		}
	}
	leader.signal(syscall.SIGKILL)
	submitSome()

	first := map[string]string{}
	for id, want := range verdicts {
		r := s.await(id, "done")
		if first[id] = r.text; r.Result.Verdict != want {
			t.Errorf("got %s, want %s", r.text, want)
		}
	}
	eventually(t, "the queue to empty", func() bool {
		return strings.Contains(s.do("GET", "/metrics", nil).text, `tested_queue_jobs{language="python"} 0`)
	})
	for id, text := range first {
		if now := s.await(id, "done").text; now != text {
			t.Errorf("got a second result: %s after %s", now, text)
		}
	}
}
