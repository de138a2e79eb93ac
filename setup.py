"""Maps the three source folders into the `newsbeam` namespace. Metadata is in pyproject.toml."""

from setuptools import find_packages, setup

LAYERS = ["core", "transforms", "pipelines"]

setup(
    package_dir={f"newsbeam.{layer}": layer for layer in LAYERS},
    packages=[f"newsbeam.{name}" for name in find_packages(include=[f"{layer}*" for layer in LAYERS])],
    package_data={"": ["py.typed", "*.npz", "*.toml", "*.tsv", "templates/*", "static/*"]},
)
