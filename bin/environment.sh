# Sourced by the scripts beside it, with $root set to the checkout.

# ensure_environment NAME EXTRAS: installs once, and again whenever setup.cfg changes.
ensure_environment() {
    stamp="$root/.venv/.installed-$1"
    if [ -f "$stamp" ] && ! [ "$root/setup.cfg" -nt "$stamp" ]; then
        return
    fi
    echo "turkner: setting up $root/.venv" >&2
    [ -x "$root/.venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$root/.venv"
    "$root/.venv/bin/pip" install --quiet --editable "$root$2" </dev/null >&2
    touch "$stamp" "$root/.venv/.installed-run"
}
