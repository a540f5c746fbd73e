#!/usr/bin/env bash
# Makes a small pool in a new folder, with an item in each of the common standings. It needs poolgit on PATH.
# shellcheck disable=SC2016 # The backticks are Markdown.
set -euo pipefail
git init -q -b main "$1"
cd "$1"
git config user.name 'Example Maintainer'
git config user.email maintainer@example.com

put() { mkdir -p "$(dirname "$1")" && cat > "$1"; }
commit() { git add -A && git commit -q --no-verify -m "$1" ${2:+-m "Warrant: $2"}; }

echo 'const tokenTTL = 15 * time.Minute' | put src/auth/jwt.go
echo 'const maxRetries = 3' | put src/webhooks/retry.go
echo 'Run `go test ./...` before you push.' | put AGENTS.md
commit 'Start the service'
poolgit init > /dev/null

put raw/load-test.md <<'END'
# Load test of the sign-in service
With tokens of 15 minutes, refreshes stayed under 4% of all requests.
END
put raw/session-replay-incident.md <<'END'
# Incident: a replayed session
A stolen token stayed valid for a whole day.
END
put provisional/cache-idea.md <<'END'
# Cache the signing keys
Fetching the keys takes most of a cold start. Nobody has measured a cache yet.
END
commit 'Capture some notes'

put canonical/auth/token-lifetime.md <<'END'
---
tags: [auth, security]
sources: [raw/load-test.md, raw/session-replay-incident.md]
holds_while: [src/auth/jwt.go has tokenTTL = 15 * time.Minute]
caveats: [The load test covered one region only.]
---
# Access tokens last 15 minutes

A short life bounds the harm of a stolen token. Clients get a new one from `/session/refresh`,
as [the rule on refreshing](../../push/refresh-on-401.md) says.
END
commit 'Settle how long tokens last' 'the load test passed, and the security review agreed'

put push/refresh-on-401.md <<'END'
---
tags: [auth]
scope: always
sources: [canonical/auth/token-lifetime.md]
valid_until: 2099-01-01
---
# Refresh once on a 401

When a request fails with 401, refresh the token and try once more. Never loop.
END
put canonical/auth/sign-out.md <<'END'
---
tags: [auth]
sources: [canonical/auth/token-lifetime.md]
invalidated_by: [We add a list of revoked tokens.]
---
# Signing out revokes only the refresh token

| token | after signing out | lasts at most |
| --- | --- | ---: |
| access | works until it expires | 15 minutes |
| refresh | is refused at once | 30 days |
END
commit 'Describe refreshing and signing out' 'agreed in the design review'

put push/migrations.md <<'END'
---
tags: [database]
scope: {paths: [migrations/**]}
sources: [the outage review]
valid_until: 2099-01-01
---
# Never edit a migration that has run

Add a new one, and keep it reversible.
END
put canonical/webhook-retries.md <<'END'
---
tags: [webhooks]
sources: [the contract with partners]
holds_while: [src/webhooks/retry.go has maxRetries = 3]
---
# A webhook is tried three times

After the third failure it goes to the dead-letter queue.
END
commit 'Record two lessons' 'checked against the code and the outage review'

echo 'const maxRetries = 5' | put src/webhooks/retry.go
commit 'Retry webhooks more often'
put canonical/friday-releases.md <<'END'
---
sources: [a chat]
valid_until: 2099-01-01
---
# Releases may go out on Fridays

A rollback takes two minutes.
END
commit 'Allow releases on Fridays'
