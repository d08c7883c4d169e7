"""Finds Urchin's loader and puts it in the process."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

_LOADER = "libur_loader.so.0"
# Intel's loader has the same name, and lacks this function.
_OUR_SYMBOL = "urchinSubscribe"
_SYCL_VARIABLES = (
    b"ONEAPI_DEVICE_SELECTOR",
    b"SYCL_DEVICE_ALLOWLIST",
    b"SYCL_PI_TRACE",
    b"SYCL_UR_TRACE",
)


class ActivationError(RuntimeError):
    """The process cannot be put on Urchin."""


def _loaded() -> ctypes.CDLL | None:
    """The loader that libsycl is bound to, or will be."""
    try:
        return ctypes.CDLL(_LOADER, os.RTLD_NOLOAD)
    except OSError:
        return None


def _file_of(library: ctypes.CDLL) -> str:
    # Dl_info is four pointers, and the first is the file's name.
    info = (ctypes.c_char_p * 4)()
    function = getattr(library, "urLoaderInit", None)
    if function is not None:
        ctypes.CDLL(None).dladdr(function, info)
    return os.path.normpath(os.fsdecode(info[0] or _LOADER))


def _folders() -> Iterator[Path]:
    # The package is PREFIX/lib/python3/site-packages/urchin.
    yield Path(os.path.normpath(Path(__file__).resolve().parent / "../../.."))
    if command := shutil.which("urchin"):
        yield Path(command).resolve().parent.parent / "lib"
    listed = map(Path, os.environ.get("LD_LIBRARY_PATH", "").split(":"))
    yield from (folder for folder in listed if folder.is_absolute())
    yield from (Path(prefix, "lib") for prefix in (sys.prefix, "/usr/local", "/usr"))


def _is_ours(file: Path) -> bool:
    # Loading Intel's to ask it could leave it in the process for good.
    try:
        return _OUR_SYMBOL.encode() in file.read_bytes()
    except OSError:
        return False


def _load() -> ctypes.CDLL:
    files = dict.fromkeys(folder / _LOADER for folder in _folders())
    file = next(filter(_is_ours, files), None)
    if file is None:
        raise ActivationError(
            f"found no {_LOADER} of Urchin's in {', '.join(str(file.parent) for file in files)}. "
            "Import the package from Urchin's installation (PREFIX/lib/python3/site-packages), "
            "put PREFIX/bin on PATH, or start Python with `urchin run -- python`."
        )
    try:
        return ctypes.CDLL(str(file), os.RTLD_GLOBAL)
    except OSError as error:
        raise ActivationError(f"cannot load Urchin's loader: {error}") from error


def _prepare_sycl(loader: ctypes.CDLL) -> None:
    loader.urchinPrepareSycl()
    # os.environ is a copy, which does not see what C code changes.
    getenv = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(("getenv", ctypes.CDLL(None)))
    for name in _SYCL_VARIABLES:
        if (value := getenv(name)) is None:
            os.environb.pop(name, None)
        else:
            os.environb[name] = value


def active_loader() -> ctypes.CDLL:
    """Does what `activate` does, and returns the loader."""
    loader = _loaded() or _load()
    if not hasattr(loader, _OUR_SYMBOL):
        raise ActivationError(
            f"it is too late to activate Urchin: another loader, {_file_of(loader)}, is already in "
            "this process. Call urchin.activate() before `import dpctl` or any other SYCL "
            "library, or start Python with `urchin run -- python`."
        )
    _prepare_sycl(loader)
    return loader


def activate() -> None:
    """Makes the SYCL libraries that are imported from now on run on Urchin.

    It is harmless when repeated, and under `urchin run`.

    Raises:
        ActivationError: Intel's loader is already in the process, or Urchin's cannot be loaded.
    """
    active_loader()
