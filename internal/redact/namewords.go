package redact

import (
	"slices"
	"strings"
)

// The words of names. Each list begins and ends with a space.
const (
	foreignPasswords = " パスワード パスフレーズ 暗証番号 密码 密碼 비밀번호 пароль Пароль " +
		"contraseña senha kennwort wachtwoord "
	foreignSecrets = " キー トークン シークレット 密钥 令牌 "

	// passwordDirectives stand in the configuration of Redis and OpenLDAP.
	passwordDirectives = " requirepass masterauth rootpw bindpw "

	// secretKinds turn a key or a token into a secret for certain.
	secretKinds = " api secret private access auth app client master encryption signing license licence account " +
		"refresh bearer bot admin deploy subscription shared jwt hmac oauth personal webhook cipher aes fernet "
	// publicKinds say that a key or a token is no secret.
	publicKinds = " public pub publishable primary foreign cache sort partition idempotency row object map hot " +
		"gpg host page next continuation sync csrf xsrf first second last render "
	// These two say that the value is about a secret, as in PASSWORD_FILE or hasPassword.
	aboutWordsAfter = " file path dir url uri endpoint name names id ids arn ref length len size count type field " +
		"header label prompt policy version hint fingerprint format prefix error algorithm method stdin env "
	aboutWordsBefore = " has is no use show hide err error invalid missing forgot require requires min max ask " +
		"existing "
)

// judgeName judges a name by the last of its words that speaks of a secret. A name in capitals is
// taken for an environment variable.
func judgeName(words []string, capitals bool) (certainty, string) {
	for i, word := range slices.Backward(words) {
		before := ""
		if i > 0 {
			before = words[i-1]
		}
		level, rule := judgeWord(before, word, capitals)
		switch {
		case level == unrelated && listed(aboutWordsAfter, word):
			return unrelated, ""
		case level == unrelated:
			continue
		case i > 0 && listed(aboutWordsBefore, words[0]):
			level = min(level, possible)
		}
		if i < len(words)-1 { // as in DB_PASSWORD_PROD
			level--
		}
		return level, rule
	}
	return unrelated, ""
}

func judgeWord(before, word string, capitals bool) (certainty, string) {
	endsWith := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	isVariable := capitals && before != ""
	switch {
	case endsWith("password", "passwd", "passphrase", "passcode", "passwort", "pswd", "pasword"),
		listed(passwordDirectives, word), listed(" psk storepass keypass dbpass mnemonic ", word):
		return certain, passwordRule
	case listed(" pass pwd pw pin ", word) && isVariable, listed(" pass pwd ", word) && before != "":
		if listed(publicKinds, before) {
			return unrelated, ""
		}
		return certain, passwordRule
	case word == "pwd" && !capitals:
		return certain, passwordRule
	case word == "pass" && !capitals, word == "pw", word == "passwords", endsWith("pwd"):
		return likely, passwordRule
	case endsWith("pass") && capitals && !listed(" pass bypass compass ", word): // a bare PASS is a test's result
		return likely, passwordRule
	case endsWith("secret"):
		return certain, secretRule
	case endsWith("key", "keys", "token", "tokens"):
		return judgeKey(before, word, isVariable), secretRule
	case listed(" credential credentials creds ", word):
		return likely, passwordRule
	case word == "secrets", word == "salt" && before != "", listed(" auth pepper pat ", word) && isVariable:
		return likely, secretRule
	case listed(" auth authentication authorization api access salt pepper sig signature ", word),
		listed(" session sessionid bearer seed jwt hmac login ", word):
		return possible, secretRule
	}
	return unrelated, ""
}

// judgeKey judges a word that ends in key or token. Most of those in code belong to maps and parsers.
func judgeKey(before, word string, isVariable bool) certainty {
	word = strings.TrimSuffix(word, "s")
	kind := strings.TrimSuffix(strings.TrimSuffix(word, "key"), "token")
	if kind == "" {
		kind = before
	}
	switch {
	case listed(publicKinds, kind):
		return unrelated
	case listed(secretKinds, kind), isVariable && word == "token":
		return certain
	case isVariable:
		return likely
	}
	return possible
}
