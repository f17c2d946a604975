# shellcheck shell=bash
# Sourced by the launchers. Sets java to the newest one found, and newest to its version, or to 0 if that is unknown.

# Sets version to that of the JDK that holds a java, or to 0, from its release file: starting each JVM to ask would be slow.
read_version() {
  local line release=${1%/*}/../release
  version=0
  [[ -f $release ]] || release=$(dirname "$(readlink -f "$1")")/../release
  [[ -f $release ]] || return 0
  while read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      version=${BASH_REMATCH[1]}
    fi
  done <"$release"
}

if [[ -n ${SINEW_JAVA:-} ]]; then
  candidates=("$(command -v "$SINEW_JAVA" || true)")
else
  candidates=("${JAVA_HOME:+$JAVA_HOME/bin/java}" "$(command -v java || true)" /usr/lib/jvm/*/bin/java
    "${HOME:-}"/.sdkman/candidates/java/*/bin/java "${HOME:-}"/.jdks/*/bin/java /Library/Java/JavaVirtualMachines/*/Contents/Home/bin/java)
fi
newest=-1
for candidate in "${candidates[@]}"; do
  [[ -f $candidate && -x $candidate ]] || continue
  read_version "$candidate"
  if ((version > newest)); then
    newest=$version
    java=$candidate
  fi
done
if ((newest < 17 && newest != 0)); then
  echo "sinew: found no Java 17 or later${SINEW_JAVA:+ at $SINEW_JAVA}. Install a JDK, or set SINEW_JAVA to the path of its java." >&2
  exit 1
fi
