"""The adapter for Foundry VTT. Its browser half is the `foundry-module` folder."""

from whosup_adapters.foundry.reconcile import FoundryAdapter

adapter = FoundryAdapter()

__all__ = ["adapter"]
