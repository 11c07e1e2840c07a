# High hands: the best five of up to seven cards.

cdef HighRules STANDARD = HighRules(low_ace=1, trips=TRIPS, straight=STRAIGHT, flush=FLUSH, full_house=FULL_HOUSE)
cdef HighRules SHORT = HighRules(low_ace=1 << 4, trips=TRIPS, straight=STRAIGHT, flush=FULL_HOUSE, full_house=FLUSH)
cdef HighRules SHORT_TRIPS = HighRules(
    low_ace=1 << 4, trips=STRAIGHT, straight=TRIPS, flush=FULL_HOUSE, full_house=FLUSH
)


cdef inline Ranks drop_spare(Ranks kickers, int size) noexcept nogil:
    """Drops one kicker for each card past the fifth, but never the last."""
    if size > 5:
        kickers = without_lowest(kickers) or kickers
    if size > 6:
        kickers = without_lowest(kickers) or kickers
    return kickers


cdef inline int32_t score_suit(Ranks suited, const HighRules *rules) noexcept nogil:
    """Five or more cards of one suit."""
    cdef Ranks tops = straight_tops(suited, rules.low_ace)
    if tops:
        return make_score(STRAIGHT_FLUSH, 0, highest(tops))
    return make_score(rules.flush, 0, HIGHEST_FIVE[suited])


cdef int32_t score_rare_groups(Groups groups, int size, const HighRules *rules) noexcept nogil:
    """Trips or a straight, or better."""
    cdef Ranks ranks = lane(groups, 0), pairs = lane(groups, 1), quads = lane(groups, 3)
    cdef Ranks trips = highest(lane(groups, 2)), top = highest(straight_tops(ranks, rules.low_ace))
    if quads:
        return make_score(QUADS, quads, highest(ranks ^ quads))
    if trips and pairs != trips:
        return make_score(rules.full_house, trips, highest(pairs ^ trips))
    if trips and (not top or rules.trips > rules.straight):
        return make_score(rules.trips, trips, drop_spare(ranks ^ trips, size))
    return make_score(rules.straight, 0, top)


cdef inline int32_t score_groups(Groups groups, int size, const HighRules *rules) noexcept nogil:
    """`size` cards, as if their suits did not matter."""
    cdef Ranks ranks = lane(groups, 0), pairs = lane(groups, 1), upper_pairs = without_lowest(pairs)
    if lane(groups, 2) | straight_tops(ranks, rules.low_ace):
        return score_rare_groups(groups, size, rules)
    if without_lowest(upper_pairs):
        pairs = upper_pairs
    return make_score((pairs != 0) + (upper_pairs != 0), pairs, drop_spare(ranks ^ pairs, size))


cdef inline int32_t score_high_of_size(Hand hand, int size, const HighRules *rules) noexcept nogil:
    """Seven cards with a flush have neither quads nor a full house, so a flush ends the search."""
    cdef int suit = suit_with(lane_sizes(hand), 5)
    if suit >= 0:
        return score_suit(lane(hand, suit), rules)
    return score_groups(group(hand), size, rules)


cdef inline int32_t score_high(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    return score_high_of_size(hole | board, size_of(hole | board), rules)


cdef int32_t high_by_ranks(Groups hole, Groups board, const HighRules *rules) noexcept nogil:
    return score_groups(join_groups(board, hole), 7, rules)


cdef int32_t high_by_suit(Ranks hole, Ranks board, const HighRules *rules) noexcept nogil:
    return score_suit(hole | board, rules)
