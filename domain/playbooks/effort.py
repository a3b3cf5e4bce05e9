"""How hard a model is asked to think before it answers."""

from enum import StrEnum


class Effort(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    XHIGH = "xhigh"
    MAX = "max"


EFFORTS = {effort.value: effort for effort in Effort}
EFFORT_RULE = "effort is low, medium, high, xhigh or max"
