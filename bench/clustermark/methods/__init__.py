"""The files of a workspace's `methods/` folder are imported as modules of this package."""
