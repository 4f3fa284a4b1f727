# Part of bin/millrace: finds or makes the class data archive (AppCDS), which halves the time to start.
#
# An archive fits one Java and one set of jars at one path, so its name is a checksum of those. It is made from the
# list of classes that the build recorded, and appears by a rename, complete or not at all.

archives_kept=4

# Sets archive to a file that the JVM may map, or to nothing.
choose_archive() {
  archive=
  case ${MILLRACE_CDS:=auto} in
    auto | wait) ;;
    off) return ;;
    *) fail "MILLRACE_CDS cannot be '$MILLRACE_CDS'. Use one of: auto, wait, off." 2 ;;
  esac
  checksum=$({ echo "$java_version" && LC_ALL=C TZ=UTC0 ls -lLni -- "$java_file" "$home"/lib/*.jar; } | cksum)
  # Whoever can replace the installation's own folder can replace the jars too, so that check ends at the top of it.
  try_folder "$home/lib/cds" "$home" || try_folder "${XDG_CACHE_HOME:-${HOME:-}/.cache}/millrace" / || true
}

try_folder() {
  case $1 in
    /.cache/* | [!/]*) return 1 ;;
  esac
  [ -d "$1" ] || (umask 077 && mkdir -p -- "$1") 2>/dev/null || return 1
  folder=$(readlink -f -- "$1")
  is_private "$folder" "$2" || return 1
  file=$folder/${checksum%% *}.jsa
  if ! is_current; then
    [ -w "$folder" ] || return 1
    if [ "$MILLRACE_CDS" = wait ]; then
      (make_archive) </dev/null >/dev/null 2>&1
    else
      (make_archive &) </dev/null >/dev/null 2>&1
    fi
  fi
  # An empty file says that this Java cannot make an archive.
  if [ -s "$file" ] && is_current; then
    archive=$file
  fi
}

# The JVM runs what an archive holds. So nobody but us and root may write to its folder, or swap a folder above it.
is_private() {
  path=$1
  top=$2
  set -- "$path"
  while path=${path%/*} && [ "${#path}" -gt "${#top}" ]; do
    set -- "$@" "$path"
  done
  suspects=$(find "$@" -prune \( ! -user "$(id -u)" ! -user 0 -o \
    \( -perm -020 -o -perm -002 \) \( -samefile "$1" -o ! -perm -1000 \) \) -print 2>&1) && [ -z "$suspects" ]
}

# The checksum sees times only to the minute.
is_current() {
  [ -f "$file" ] || return 1
  for jar in "$home"/lib/*.jar; do
    [ ! "$jar" -nt "$file" ] || return 1
  done
}

make_archive() {
  # The lock names its holder, so that it does not outlive a kill -9. If two slip through, each has its own draft.
  self=$(exec sh -c 'echo $PPID')
  kill -0 "$(readlink -- "$file.lock")" || rm -f -- "$file.lock" "$file".*.draft
  ln -s "$self" "$file.lock" || return 0
  draft=$file.$self.draft
  umask 022
  status=0
  (set -f && exec nice "$java" $options -Xshare:dump "-XX:SharedArchiveFile=$draft" \
    "-XX:ExtraSharedClassListFile=$home/lib/cds/classes.txt" -cp "$home/lib/*") || status=$?
  if [ "$status" = 0 ]; then
    sync "$draft" && mv -f -- "$draft" "$file"
  elif [ "$status" -lt 128 ]; then
    rm -f -- "$file" && : >"$file"
  fi
  rm -f -- "$draft" "$file.lock"
  (cd -- "$folder" && ls -t -- *.jsa | tail -n "+$((archives_kept + 1))" | xargs rm -f --)
}
