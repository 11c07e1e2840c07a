"""Builds the Cython core where there is a C compiler, and the pure package alone where there is none."""

import os
import sys
import tempfile
from glob import glob
from pathlib import Path
from shutil import copy2

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

DIRECTIVES = {
    "language_level": 3,
    "binding": False,  # plain builtin functions are 8 ns a call cheaper
    "embedsignature": True,
    "embedsignature.format": "clinic",  # keeps inspect.signature working without binding
    "auto_pickle": False,
    "boundscheck": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


class BuildCore(build_ext):
    """Only a missing compiler is forgiven: an error in the core always fails the build."""

    def build_extensions(self) -> None:
        if not self.can_compile():
            if os.environ.get("CIBUILDWHEEL") == "1":
                raise SystemExit("cpoker: a released wheel needs a C compiler and the Python headers")
            print("cpoker: no C compiler or no Python headers, so only the pure backend is built", file=sys.stderr)
            self.extensions = []
            return
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Fused multiply-adds would make equities differ in the last bit between processors.
                extension.extra_compile_args += ["-O3", "-ffp-contract=off"]
                if "-g" not in os.environ.get("CFLAGS", "").split():
                    extension.extra_compile_args.append("-g0")
        super().build_extensions()
        self.copy_into_checkout()

    def can_compile(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\nint probe(void) { return 0; }\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (BaseError, CCompilerError, OSError):
                return False
        return True

    def copy_into_checkout(self) -> None:
        """In a checkout ./cpoker shadows the installed package, so it needs the extension too."""
        for extension in self.extensions:
            built = Path(self.get_ext_fullpath(extension.name))
            beside_source = Path("cpoker", built.name)
            if built.resolve() != beside_source.resolve():
                beside_source.unlink(missing_ok=True)  # a running process may have the old file mapped
                copy2(built, beside_source)


core = Extension("cpoker._core", ["src/_core.pyx"], include_dirs=["src"], depends=glob("src/*.h"))
setup(
    ext_modules=cythonize([core], build_dir="build", compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildCore},
)
