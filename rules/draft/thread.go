package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Message is a reply in a thread after its failure report. IsStaff and IsRequester may both be true.
type Message struct {
	Sender, Text         string
	IsStaff, IsRequester bool
}

var (
	instructionPattern = regexp.MustCompile("(?im)`|https?://|(?:^| )--[a-z]|\\btr(?:y|ied)\\b|\\binstead\\b|" +
		`(?:^\W*|[,:;.] |\b(?:just|please|then|so|first|should|must|can|needs? to|ha(?:ve|s) to) )` +
		`(?:(?:re-?|un)?(?:run|load|set|install|build|compile|submit|start|move|name|create|activate)|use|add|ask|request|delete|put|` +
		`copy|change|switch|raise|increase|lower|reduce|export|pass|wait|update|upgrade|convert|avoid|drop|free|make sure)\b`)
	smallTalkPattern = regexp.MustCompile(`(?i)^\W*(?:hi|hello|hey|great|good|nice|cool|perfect|excellent|ok|okay|sure|sorry|hmm+)` +
		`(?:\W+\w+){0,2}\W*$|\b(?:glad|thanks|thank you|welcome|cheers|no (?:problem|worries)|have a (?:nice|good|great|look)|good luck|` +
		`(?:good|great|happy) to (?:hear|help|know)|let (?:me|us)|looking into|(?:I|we)(?:['’]ll| will) (?:look|check|close)|closing this)\b`)
	infoRequestPattern = regexp.MustCompile(`(?i)\b(?:send|show|tell|give) (?:me|us)\b|^(?:please )?(?:send|paste|post|attach|share) `)
	suggestionPattern  = regexp.MustCompile(`(?i)\btr(?:y|ied)\b`)
	sentencePattern    = regexp.MustCompile("(?m)(?:`[^`]*`|.)+?(?:[.!?]+(?: +|$)|$)")

	failureReportPattern = regexp.MustCompile(`(?i)\b(?:still|same (?:error|problem)|no luck)\b|(?:not|n['’]t) (?:work|help|fix|solve)\w*`)
	successReportPattern = regexp.MustCompile(`(?i)\b(?:works|worked|working|solved|fixed|did the trick)\b`)
)

// SelectAnswer returns the staff answer that solved thread, or "". It prefers an answer that contains an instruction, then
// one sent by preferredSender, then the latest.
func SelectAnswer(thread []Message, preferredSender string) string {
	answers := collectAnswers(thread)
	if len(answers) == 0 {
		return ""
	}
	computeScore := func(message Message) (score int) {
		if instructionPattern.MatchString(message.Text) {
			score += 2
		}
		if message.Sender == preferredSender {
			score++
		}
		return score
	}
	slices.Reverse(answers)
	return slices.MaxFunc(answers, func(a, b Message) int { return cmp.Compare(computeScore(a), computeScore(b)) }).Text
}

// collectAnswers returns the staff answers between the requester's last report of failure and their report of success.
// Consecutive messages of one sender form one answer.
func collectAnswers(thread []Message) (answers []Message) {
	var rejected []Message
	lastSender := ""
	for _, message := range thread {
		reportsFailure := message.IsRequester && failureReportPattern.MatchString(message.Text)
		reportsSuccess := message.IsRequester && successReportPattern.MatchString(failureReportPattern.ReplaceAllString(message.Text, ""))
		switch text := stripSmallTalk(message.Text); {
		case reportsSuccess && len(answers) > 0 && (!message.IsStaff || !instructionPattern.MatchString(text)):
			return answers
		case reportsFailure && !reportsSuccess && len(answers) > 0:
			rejected, answers, lastSender = answers, nil, ""
		case reportsFailure && !reportsSuccess, !message.IsStaff:
			lastSender = ""
		case text == "":
		case message.Sender == lastSender:
			answers[len(answers)-1].Text += "\n" + text
		default:
			answers, lastSender = append(answers, Message{Sender: message.Sender, Text: text}), message.Sender
		}
	}
	if len(answers) == 0 { // a request for a draft implies that one of the rejected answers is correct
		return rejected
	}
	return answers
}

// stripSmallTalk returns text without questions, requests for information and pleasantries. Code blocks are kept unchanged.
func stripSmallTalk(text string) string {
	segments := strings.Split(text, codeFence)
	for i := 0; i < len(segments); i += 2 {
		segments[i] = sentencePattern.ReplaceAllStringFunc(segments[i], func(s string) string {
			isQuestion := strings.HasSuffix(strings.TrimSpace(s), "?") && !suggestionPattern.MatchString(s)
			if isQuestion || infoRequestPattern.MatchString(s) || smallTalkPattern.MatchString(s) && !instructionPattern.MatchString(s) {
				return ""
			}
			return s
		})
	}
	return strings.TrimSpace(strings.Join(segments, codeFence))
}
