"""Wheels of pure Python packages, packed again from the build's own environment."""

from importlib.metadata import distribution

from booktools import archives, cache

INSTALLERS_NOTES = {"INSTALLER", "REQUESTED", "RECORD", "direct_url.json"}


def installed_wheel(package: str) -> tuple[str, bytes]:
    """Return a wheel's name and bytes. Its licenses are among the package's own files."""
    installed = distribution(package)
    stem = f"{package.replace('-', '_')}-{installed.version}"
    files = {
        path.as_posix(): path.read_binary()
        for path in installed.files or []
        if path.suffix != ".pyc" and path.name not in INSTALLERS_NOTES
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{name},,\n" for name in sorted([*files, record])).encode()
    wheel = cache.remember({"installed wheel": files}, lambda: archives.pack(files))
    return f"{stem}-py3-none-any.whl", wheel
