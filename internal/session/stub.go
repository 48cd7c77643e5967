package session

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"reverify/internal/base/lazy"
)

const maxRequestSize = 32 << 20

// stub plays the Messages API on loopback. It is also the build's proxy, and refuses everything else.
type stub struct {
	scratch *scratch
	server  *http.Server
	// requested wakes a step that waits for subagents.
	requested chan struct{}

	mutex sync.Mutex
	step  int
	// steps has the session's part in each step, and subagents the part of each subagent.
	steps     []*part
	subagents map[string]*part
	calls     map[string]*scriptedCall
	requests  []Request
	posts     []Post
}

// part is the replies that are left for one speaker, and what it did.
type part struct {
	replies []scriptedReply
	calls   []*scriptedCall
	first   Request
}

type scriptedReply struct {
	Reply
	calls []*scriptedCall
}

type scriptedCall struct {
	Call
	Result
}

func startStub(script Script, folder *scratch) (*stub, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listen on loopback: %w", err)
	}
	folder.useStub("http://" + listener.Addr().String())
	s := &stub{
		scratch: folder, requested: make(chan struct{}, 1),
		subagents: map[string]*part{}, calls: map[string]*scriptedCall{},
	}
	for _, step := range script.Steps {
		s.steps = append(s.steps, s.newPart(step.replies()))
	}
	s.steps = append(s.steps, &part{}) // for a script without steps
	for name, replies := range script.Subagents {
		s.subagents[name] = s.newPart(replies)
	}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func (s *stub) newPart(replies []Reply) *part {
	p := &part{}
	for _, reply := range replies {
		from := len(p.calls)
		for _, call := range reply.Calls {
			scripted := &scriptedCall{call, Result{ID: fmt.Sprint("toolu_probe", len(s.calls))}}
			s.calls[scripted.ID], p.calls = scripted, append(p.calls, scripted)
		}
		p.replies = append(p.replies, scriptedReply{reply, p.calls[from:]})
	}
	return p
}

func (p *part) results() (results []Result) {
	for _, call := range p.calls {
		results = append(results, call.Result)
	}
	return results
}

// locked runs f while the stub answers no request.
func (s *stub) locked(f func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f()
}

// messagesPath matches the Messages API of each provider. Bedrock and Vertex name the model there.
var messagesPath = lazy.Regexp(`/v1/messages$|/model/(.+)/invoke(?:-with-response-stream)?$` +
	`|/models/([^/]+):(?:streamRaw|raw)Predict$`)

func (s *stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route, isHook := messagesPath().FindStringSubmatch(r.URL.Path), strings.HasPrefix(r.URL.Path, "/hook/")
	if r.Method != http.MethodPost || "http://"+r.Host != s.scratch.stubURL || route == nil && !isHook ||
		strings.Contains(r.URL.Path, "count-tokens") {
		http.Error(w, "the probe refuses everything but its own stub", http.StatusForbidden)
		return
	}
	data, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestSize)) // a body that is cut short will not parse
	body := s.scratch.hide(string(data))
	if isHook {
		s.locked(func() { s.posts = append(s.posts, Post{s.step, r.URL.Path, body}) })
		_, _ = io.WriteString(w, "{}")
		return
	}
	var request apiRequest
	if err := json.Unmarshal([]byte(body), &request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request.Model += route[1] + route[2]
	reply, id := s.replyTo(request)
	select {
	case s.requested <- struct{}{}:
	default:
	}
	switch {
	case reply.Status != 0:
		http.Error(w, `{"type":"error","error":{"type":"invalid_request_error","message":"scripted"}}`, reply.Status)
	case strings.HasSuffix(r.URL.Path, "-stream"):
		writeAWSEvents(w, reply.events(id, request.Model, s.scratch.fill))
	case request.Stream:
		writeServerEvents(w, reply.events(id, request.Model, s.scratch.fill))
	default:
		writeWhole(w, id, request.Model)
	}
}

func (s *stub) replyTo(request apiRequest) (reply scriptedReply, id int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	sent := request.summary(s.step)
	s.requests = append(s.requests, sent)
	s.takeResults(request.lastTurn())
	speaker := s.steps[s.step]
	switch name := sent.Subagent; {
	case name != "":
		if s.subagents[name] == nil {
			s.subagents[name] = &part{}
		}
		if speaker = s.subagents[name]; speaker.first.Model == "" {
			speaker.first, speaker.first.System = sent, request.System.text()
		}
	case len(sent.ToolNames) == 0:
		return reply, len(s.requests)
	case speaker.first.Model == "":
		speaker.first = request.inFull(sent)
	}
	if len(speaker.replies) > 0 {
		if reply = speaker.replies[0]; reply.Status == 0 { // an error lasts, as the build tries again
			speaker.replies = speaker.replies[1:]
		}
	}
	return reply, len(s.requests)
}

// takeResults keeps the first that comes of each call: the session prints it before a request adds reminders to it.
func (s *stub) takeResults(blocks content) {
	for _, b := range blocks {
		if call := s.calls[b.CallID]; call != nil && !call.Returned {
			call.Returned, call.IsError, call.Text = true, b.IsError, b.Content.text()
		}
	}
}

// reached reports whether the present step has got as far as an early end asks.
func (s *stub) reached(until Until) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	calls, done := s.steps[s.step].calls, 0
	for _, call := range calls {
		if call.IsError || call.Returned && until == CallsReturn {
			done++
		}
	}
	for _, subagent := range s.subagents {
		if until == AgentsLaunch && subagent.first.Model != "" && subagent.first.Step == s.step {
			done++
		}
	}
	return until != TurnEnds && s.steps[s.step].first.Model != "" && done >= len(calls)
}

// stop adds what the stub saw to the transcript.
func (s *stub) stop(t *Transcript) {
	_ = s.server.Close()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	t.Requests, t.Posts, t.Subagents = s.requests, s.posts, map[string]Subagent{}
	for i := range t.Answers {
		t.Answers[i].Request, t.Answers[i].Results = s.steps[i].first, s.steps[i].results()
	}
	for name, subagent := range s.subagents {
		if subagent.first.Model != "" {
			t.Subagents[name] = Subagent{subagent.first, subagent.results()}
		}
	}
}
