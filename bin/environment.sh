# Sourced by the scripts beside it, with $root set to the checkout.
venv="$root/.venv"

# ensure_environment NAME EXTRAS: installs once, and again whenever setup.cfg changes.
ensure_environment() {
    stamp="$venv/.installed-$1"
    if [ -f "$stamp" ] && ! [ "$root/setup.cfg" -nt "$stamp" ]; then
        return
    fi
    echo "turkner: setting up $venv" >&2
    [ -x "$venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$venv"
    "$venv/bin/pip" install --quiet --editable "$root$2" </dev/null >&2
    touch "$stamp" "$venv/.installed-run"
}
