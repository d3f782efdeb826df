package redact

import (
	"regexp"
	"strings"
)

// passwordOption is an option whose name does not say that it takes a password.
type passwordOption struct {
	// names holds the spellings of the option.
	names string
	// isAttached means that the argument must follow without a space, because the option alone prompts for it.
	isAttached bool
	// userSeparators holds the characters that can separate a user from the password, if the argument has both.
	userSeparators string
}

// optionByProgram maps a program, or its subcommand, to its password option.
var optionByProgram = func() map[string]passwordOption {
	options := map[string]passwordOption{}
	for programs, option := range map[string]passwordOption{
		"sshpass login mongo mongosh mongodump mongorestore ncftp ncftpget ncftpput useradd bsondump": {names: "-p"},
		"mysql mysqldump mysqladmin mysqlimport mariadb 7z 7za unrar rar":                             {names: "-p", isAttached: true},
		"ipmitool sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub":                                   {names: "-P"},
		"ldapsearch ldapadd ldapmodify ldapwhoami ldappasswd omero":                                   {names: "-w"},
		"redis-cli":                           {names: "-a"},
		"openssl":                             {names: "-k"},
		"ssh-keygen":                          {names: "-N -P"},
		"curl lftp http https":                {names: "-u -U -a --user --proxy-user", userSeparators: ":,"},
		"smbclient smbget rpcclient winexe":   {names: "-U --user", userSeparators: "%"},
		"skopeo podman buildah ctr git-annex": {names: "-u --user", userSeparators: ":"},
	} {
		for program := range strings.FieldsSeq(programs) {
			options[program] = option
		}
	}
	return options
}()

var (
	// keywordCommands take a token as an argument without a name.
	keywordCommands = newSet("login wandb.login authenticate authtoken add-authtoken grbgetkey -setup --setup-key obscure")
	// schedulerCommands take a user and a partition as -u and -p.
	schedulerCommands = newSet("sbatch srun salloc squeue sacct sinfo scancel sprio sshare qsub qstat bsub bjobs ssh scp ps top mkdir")
	// passwordReaders are the programs and options that read a password from standard input.
	passwordReaders = newSet("kinit iinit klog passwd chpasswd vncpasswd smbpasswd sshpass voms-proxy-init grid-proxy-init myproxy-logon " +
		"--password-stdin --passwd-stdin --passphrase-fd --with-token")

	// echoPattern matches the options of echo, or the format of printf.
	echoPattern = regexp.MustCompile(`^ +(?:-[neE]+ +|\\*["']?%s(?:\s*\\*["'])? +)?`)
	// loginCallPattern matches a call up to its user argument, or a tuple up to its first item, if the password is next.
	loginCallPattern = regexp.MustCompile(`^ ?(?:= ?c?)?[(\[] ?(?:\\*["'][^"'\n]*["']|[\w.]+), ?`)
	// expectPattern matches the send that answers a password prompt in an expect script.
	expectPattern = regexp.MustCompile(`(?i)(?:assword|assphrase)[^\n]*\s*(?:\w+\.)?$`)
)

// commandState is what the words since the start of a command say about the next option.
type commandState struct {
	option passwordOption
	// hasUser means that an option such as -u has occurred, after which -p may be a password.
	hasUser, isScheduler bool
	// readsPassword means that the command takes a password from its standard input.
	readsPassword bool
}

// checkCommand adds the secrets that a command or a function identifies by their position. gap is the text before w.
func (d *detector) checkCommand(w word, gap string) {
	if gap != " " {
		isContinued := strings.Contains(gap, "\\\n") || strings.Contains(gap, "\\\r") || strings.Contains(gap, ",")
		if strings.ContainsAny(gap, ";|") || strings.Contains(gap, "&&") || strings.Contains(gap, "\n") && !isContinued {
			d.command = commandState{}
		}
		if index := strings.Index(gap, "<<<"); index >= 0 && d.command.readsPassword {
			d.addPassword(d.readArgument(w.start-len(gap)+index+len("<<<")), plainWord)
		}
	}
	if w.text == "" {
		return
	}
	if option, found := optionByProgram[w.text]; found && byteAt(d.text, w.end) != ':' {
		d.command.option = option
	}
	d.command.readsPassword = d.command.readsPassword || passwordReaders[w.text] || w.text == "-S" && w.previous == "sudo"
	if keywordCommands[w.text] {
		d.keywords = append(d.keywords, w)
	}
	switch {
	case w.text[0] == '-':
		d.checkOption(w)
	case schedulerCommands[w.text]:
		d.command = commandState{isScheduler: true}
	case byteAt(d.text, w.end) == '(' || w.text == "auth" || w.text == "credentials" || w.text == "creds":
		d.checkCall(w)
	default:
		d.checkPositionalArgument(w)
	}
}

// readArgument reads the argument that follows the word that ends at offset, on a command line or in a list.
func (d *detector) readArgument(offset int) value {
	window := readAfter(d.text, offset)
	rest := window
	if unquoted := strings.TrimLeft(window, `\"'`); strings.HasPrefix(unquoted, ",") {
		rest = unquoted[1:]
	}
	rest = strings.TrimPrefix(skipArgumentSeparator(rest), "=")
	return readValue(d.text, offset+len(window)-len(rest))
}

// checkOption adds the argument of w if w is the password option of the current command.
func (d *detector) checkOption(w word) {
	option := d.command.option
	for name := range strings.FieldsSeq(option.names) {
		isAttached := strings.HasPrefix(w.text, name) && name[1] != '-' && !isBlank(byteAt(d.text, w.start+len(name)))
		if w.text != name && !isAttached || option.isAttached && !isAttached {
			continue
		}
		v := d.readArgument(w.start + len(name))
		if option.userSeparators != "" {
			index := strings.IndexAny(v.text, option.userSeparators)
			if index < 0 {
				return
			}
			v = cutValue(v, index+1)
		}
		d.addPassword(v, plainWord)
		d.command.option = passwordOption{}
		return
	}
	switch w.text {
	case "-u", "-U", "--user", "--username", "--login", "--email":
		v := d.readArgument(w.end)
		_, password, _ := strings.Cut(v.text, ":")
		d.command.hasUser = !isComplexPassword(password) || !d.checkCredentialPair(v)
	case "-p", "-P":
		if v := d.readArgument(w.end); d.command.hasUser && !d.command.isScheduler && isComplexPassword(v.text) {
			d.addPassword(v, mixedWord)
		}
	}
}

// checkPositionalArgument adds the password among the arguments of the command w.
func (d *detector) checkPositionalArgument(w word) {
	switch w.text {
	case "echo", "printf":
		d.checkEcho(w)
	case "iinit", "obscure":
		d.addPassword(d.readArgument(w.end), mixedWord)
	case "send":
		d.checkExpectAnswer(w, w.end+1)
	case "sqlplus", "expdp", "impdp": // USER/PASSWORD@SERVICE
		v := d.readArgument(w.end)
		v.text, _, _ = strings.CutLast(v.text, "@")
		if user, _, found := strings.Cut(v.text, "/"); found {
			d.addPassword(cutValue(v, len(user)+1), plainWord)
		}
	case "htpasswd": // -b FILE USER PASSWORD
		d.checkNthArgument(w, 4)
	case "set": // mc alias set NAME URL ACCESS_KEY SECRET_KEY
		if w.previous == "alias" {
			d.checkNthArgument(w, 4)
		}
	}
}

// checkNthArgument adds the argument of w with the 1-based number, if it resembles a password.
func (d *detector) checkNthArgument(w word, number int) {
	v := value{next: w.end}
	for range number {
		v = d.readArgument(v.next)
	}
	d.addPassword(v, mixedWord)
}

// checkEcho adds what the echo or printf w writes to a command that reads a password, or to a file with a secret-like name.
func (d *detector) checkEcho(w word) {
	offset := w.end + len(echoPattern.FindString(readAfter(d.text, w.end)))
	v := readValue(d.text, offset)
	if word, _, isPiped := strings.Cut(v.text, "|"); isPiped && v.quote == 0 {
		v.text, v.next = word, v.start+len(word)
	}
	v.text = strings.TrimRight(v.text, "\r\n")
	rest := trimBlanks(readAfter(d.text, v.next))
	if consumer, isPiped := strings.CutPrefix(rest, "|"); isPiped {
		if consumer = trimBlanks(consumer); !hasAnyPrefix(consumer, "chpasswd", "base64") || !d.checkCredentialPair(v) {
			if readsPassword(consumer) {
				d.addPassword(v, plainWord)
			}
		}
	} else if strings.HasPrefix(rest, ">") && !strings.ContainsAny(v.text, " =:") {
		target := readValue(trimBlanks(strings.TrimLeft(rest, ">")), 0).text
		if name := strings.TrimSuffix(target[strings.LastIndexByte(target, '/')+1:], ".txt"); classifyName(name, "") >= keyName {
			d.addPassword(v, mixedWord)
		}
	} else if w.previous == "" && strings.HasSuffix(readLinePrefix(d.text, w.start), "+ ") && d.isTracedPipe(w, rest) {
		d.addPassword(v, mixedWord)
	}
}

// isTracedPipe reports whether a command that reads a password is on the line before or after the echo w in a `set -x` trace.
// rest follows the argument of w.
func (d *detector) isTracedPipe(w word, rest string) bool {
	nextLine, _ := cutLineBreak(rest)
	before := strings.TrimRight(readBefore(d.text, w.start), "+ \r\n")
	_, previousLine, _ := strings.CutLast(before[strings.LastIndexByte(before, '\n')+1:], "+ ")
	return strings.HasPrefix(nextLine, "+") && readsPassword(nextLine) || readsPassword(previousLine)
}

// readsPassword reports whether the first command in text reads a password from its standard input.
func readsPassword(text string) bool {
	text = text[:skipWhile(text, 0, func(c byte) bool { return strings.IndexByte("\n|;&>", c) < 0 })]
	for start, end := range listRuns(text, isWordByte) {
		if word := text[start:end]; passwordReaders[word] || word == "-S" && strings.Contains(text[:start], "sudo ") {
			return true
		}
	}
	return false
}

// checkCall adds the password in a call such as login("user", "password") or a tuple such as auth=("user", "password").
func (d *detector) checkCall(w word) {
	name := strings.ToLower(w.text[max(0, len(w.text)-len("authenticate")):])
	if strings.HasSuffix(name, "sendline") {
		d.checkExpectAnswer(w, w.end+1)
	}
	for _, suffix := range [...]string{"login", "auth", "authenticate", "credentials", "creds", "account", "api", "ftp", "connect", "bind_s"} {
		if !strings.HasSuffix(name, suffix) {
			continue
		}
		d.keywords = append(d.keywords, w)
		offset := w.end + len(loginCallPattern.FindString(readAfter(d.text, w.end)))
		if suffix == "ftp" || suffix == "connect" { // the host is first
			offset = d.readArgument(readValue(d.text, offset).next).start - 1
		}
		if v := readValue(d.text, max(offset, w.end)); offset > w.end && v.quote != 0 && !isNumber(v.text) {
			if suffix == "login" || hasAnyPrefix(suffix, "auth", "cred") {
				d.addPassword(v, plainWord)
			} else if isComplexPassword(v.text) {
				d.addPassword(v, mixedWord)
			}
		}
		return
	}
}

// checkExpectAnswer adds the string at offset if w, a send in an expect script, follows a password prompt.
func (d *detector) checkExpectAnswer(w word, offset int) {
	if offset >= len(d.text) {
		return
	}
	if strings.HasPrefix(d.text[offset:], "-- ") {
		offset += len("-- ")
	}
	if v := readValue(d.text, offset); v.quote != 0 && expectPattern.MatchString(readBefore(d.text, w.start)) {
		v.text = strings.TrimRight(v.text, " \r\\")
		d.addPassword(v, plainWord)
	}
}
