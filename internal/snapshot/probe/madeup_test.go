package probe

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"reverify/internal/session"
)

// TestMain lets the test binary play a build. That one crashes when it is to make calls, and never exits by itself.
func TestMain(m *testing.M) {
	switch {
	case slices.Contains(os.Args, "--include-hook-events"), slices.Contains(os.Args, "--tools"):
		crash()
	case slices.Contains(os.Args, "--help"):
		fmt.Print(madeUpHelp)
	case slices.Contains(os.Args, "-p"):
		playSession()
		time.Sleep(time.Hour)
	default:
		os.Exit(m.Run())
	}
}

func crash() {
	fmt.Fprintln(os.Stderr, "out of tea")
	os.Exit(7)
}

const madeUpHelp = `Options:
  -c, --cup <size>   Which cup to
                     take (choices: "small",
                     "large", default: "small")
  --noMilk, --no-milk [why...]
      Leave it out

Commands:
  pour               Pour it
`

const madeUpSchema = `{"properties": {
	"kettle": {"description": "The kettle", "properties": {"heat": {"enum": ["low", "high"]}}, "additionalProperties": false},
	"cups": {"additionalProperties": {"items": {"anyOf": [
		{"properties": {"type": {"const": "mug"}}}, {"properties": {"type": {"const": "glass"}}}]}}},
	"colour": {"anyOf": [{"enum": ["red"]}, {"type": "string"}]},
	"hooks": {"propertyNames": {"anyOf": [{"enum": ["Boil", "Pour"]}, {"not": {}}]}}}}`

const madeUpIntroduction = `{"commands":[{"name":"brew","aliases":["steep"]},{"name":"clear"}],` +
	`"models":[{"value":"default","description":"Tea · $1/$5 per Mtok"},{"value":"tiny","description":"$0.10/$0.50."}]}`

func playSession() {
	alias := "default"
	if at := slices.Index(os.Args, "--model"); at >= 0 {
		alias = os.Args[at+1]
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var line struct {
			Message struct{ Content string }
			Request struct{ Subtype, Model string }
		}
		_ = json.Unmarshal(lines.Bytes(), &line)
		if line.Request.Model != "" {
			alias = line.Request.Model
		}
		if line.Request.Subtype != "" {
			fmt.Printf(`{"type":"control_response","response":{"response":%s}}`+"\n", madeUpIntroduction)
			continue
		}
		switch line.Message.Content {
		case "/update-config":
			send(alias, "<command-message>", "## Full Settings JSON Schema\n\n```json\n"+madeUpSchema+"\n```")
		case "hello":
			send("made-up-"+alias, "For use with the Skill tool:\n- brew: Makes tea")
		}
		fmt.Println(`{"type":"system","subtype":"init","claude_code_version":"1.0.0"}` + "\n" + `{"type":"result"}`)
	}
}

func send(model string, texts ...string) {
	var blocks []string
	for _, text := range texts {
		blocks = append(blocks, fmt.Sprintf(`{"text":%s}`, session.JSON(text)))
	}
	system := fmt.Sprintf("x-anthropic-billing-header: %d\n# Tea\nThe current month is May 2001.\n - Shell: tea", os.Getpid())
	body := fmt.Sprintf(`{"model":%s,"system":%s,"messages":[{"content":[%s]}],"tools":[`+
		`{"name":"Agent","input_schema":{"properties":{"model":{"enum":["opus","tiny"]}}}}]}`,
		session.JSON(model), session.JSON(system), strings.Join(blocks, ","))
	response, err := http.Post(os.Getenv("ANTHROPIC_BASE_URL")+"/v1/messages", "application/json", strings.NewReader(body))
	if err == nil {
		response.Body.Close()
	}
}
