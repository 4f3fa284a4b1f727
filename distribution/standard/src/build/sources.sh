#!/bin/sh
# Tells whether the distribution was built from the sources as they are now.
#
#   sources.sh check            Succeeds if it was.
#   sources.sh forget           Says that it was not.
#   sources.sh record STARTED   Ends a build that began at that time (ISO 8601, UTC).
set -eu
cd -- "${0%/*}/../../../.."
record=distribution/standard/target/sources.txt

# Runs find on all that goes into a build.
find_sources() {
  find . \( -name '.?*' ! -name .mvn -o -name '*~' -o -path '*/src/test' -o -path ./data \
    -o -name target ! -path '*/src/*' \) -prune \
    -o -type f \( -path '*/src/*' -o -name pom.xml -o -path './.mvn/*' \) "$@"
}

# By contents and names, so a deleted or renamed file counts, and the times that a checkout or a copy gives do not.
fingerprint() {
  find_sources -exec cksum {} + | LC_ALL=C sort
}

case $1 in
  check)
    fingerprint | cmp -s - "$record"
    ;;
  forget)
    rm -f "$record"
    ;;
  record)
    fingerprint >"$record.new"
    touch -d "$2" "$record.started"
    # The compiler may have missed what was edited during the build.
    if [ -z "$(find_sources -newer "$record.started" ! -newer "$record.new" -print)" ]; then
      mv "$record.new" "$record"
    fi
    rm -f "$record.new" "$record.started"
    ;;
esac
