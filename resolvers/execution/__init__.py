"""Running GraphQL operations: limits, planning, masking and shared subscriptions."""
