#!/bin/sh
# certbot's --manual-auth-hook (present) and --manual-cleanup-hook (cleanup) for zones in Tidemark.
# It takes arguments because certbot stores them for renewals, and does not store its environment.
set -eu

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

case "$#:${1-}" in
  [34]:present | [34]:cleanup) ;;
  *) fail "Usage: ${0##*/} present|cleanup URL TOKEN_FILE [QUERY]" ;;
esac
action=$1
url="${2%/}/v1/acme/$action${4:+?$4}"
token=$(tr -d '[:space:]' <"$3")
[ -n "$token" ] || fail "$3 holds no token."
: "${CERTBOT_DOMAIN:?is set by certbot}" "${CERTBOT_VALIDATION:?is set by certbot}"
fqdn="_acme-challenge.$CERTBOT_DOMAIN."

# The token goes through standard input, since any user of the machine can read a command line.
answer=$(
  curl --silent --show-error --max-time 90 --write-out '%{http_code}' \
    --header @- --header 'Content-Type: application/json' \
    --data "{\"fqdn\": \"$fqdn\", \"value\": \"$CERTBOT_VALIDATION\"}" --url "$url" <<END
Authorization: Bearer $token
END
) || fail "Cannot $action $fqdn: no answer from $url"

body=${answer%???}
status=${answer#"$body"}
[ "$status" != 200 ] || exit 0

# What is not one of Tidemark's errors, such as a proxy's page, is printed whole.
detail=$(printf '%s\n' "$body" | sed -nE 's/.*"detail":"(([^"\\]|\\.)*)".*/\1/p' | sed 's/\\"/"/g')
fail "Cannot $action $fqdn (HTTP $status): ${detail:-$body}"
