# Badugi: the most cards that share no rank and no suit, then the lowest of those.


cdef int32_t best_badugi(Hand suits_left, Ranks chosen, int size) noexcept nogil:
    """Takes one new rank from the next suit, or none."""
    if not suits_left:
        return size << 13 | (ALL_RANKS ^ chosen)
    cdef Ranks choices = lane(suits_left, 0) & ~chosen
    cdef int32_t best = best_badugi(suits_left >> 16, chosen, size)
    while choices:
        best = max(best, best_badugi(suits_left >> 16, chosen | lowest(choices), size + 1))
        choices = without_lowest(choices)
    return best


cdef int32_t score_badugi(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    return best_badugi(aces_low(hole), 0, 0)
