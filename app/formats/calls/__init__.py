"""Reading calls: who said what, in the layouts that recording tools save."""
