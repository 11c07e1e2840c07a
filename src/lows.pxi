# Low hands. Each is scored as the high hand that its five cards make, and turned upside down.

cdef enum:
    LOW_CEILING = (1 << 30) - 1
    ACE_TO_EIGHT = 0xFF

cdef HighRules NO_WHEEL = HighRules(low_ace=0, trips=TRIPS, straight=STRAIGHT, flush=FLUSH, full_house=FULL_HOUSE)


cdef inline uint64_t aces_low(uint64_t lanes) noexcept nogil:
    """Rotates each lane, so that bit 0 is the ace and bit 12 the king."""
    return (lanes << 1 & ALL_RANKS * EACH_LANE) | (lanes >> ACE & EACH_LANE)


cdef int32_t score_deuce_to_seven(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    return LOW_CEILING - score_high(hole, board, &NO_WHEEL)


cdef int32_t score_ace_to_five(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    """Plays as many ranks as there are, up to five, and repeats the lowest that it can to make up the rest."""
    cdef Groups groups = group(aces_low(hole))
    cdef Ranks ranks = lane(groups, 0), pairs = lane(groups, 1), trips = lowest(lane(groups, 2)), made
    cdef int distinct = size_of(ranks), place
    if distinct >= 5:
        return LOW_CEILING - make_score(HIGH_CARD, 0, lowest_few(ranks, 5))
    if distinct == 4:
        place, made = PAIR, lowest(pairs)
    elif distinct == 3 and without_lowest(pairs):
        place, made = TWO_PAIR, lowest_few(pairs, 2)
    elif distinct == 3:
        place, made = TRIPS, trips
    else:
        place, made = FULL_HOUSE if without_lowest(pairs) else QUADS, trips
    return LOW_CEILING - make_score(place, made, ranks ^ made)


cdef int32_t score_stud_low(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    """Eight or better, from any five cards."""
    cdef Ranks ranks = aces_low(ranks_of(hole)) & ACE_TO_EIGHT
    return LOW_CEILING - lowest_few(ranks, 5) if size_of(ranks) >= 5 else 0


cdef int32_t score_omaha_low(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    """Eight or better: each two low hole ranks, with the three lowest others on the board. Suits are ignored."""
    cdef Ranks held = aces_low(ranks_of(hole)) & ACE_TO_EIGHT, shown = aces_low(ranks_of(board)) & ACE_TO_EIGHT
    cdef Ranks first, seconds, two, rest, best = ALL_RANKS
    if not without_lowest(without_lowest(shown)):
        return 0
    while held:
        first = lowest(held)
        held = seconds = without_lowest(held)
        while seconds:
            two = first | lowest(seconds)
            seconds = without_lowest(seconds)
            rest = shown & ~two
            if without_lowest(without_lowest(rest)):
                best = min(best, two | lowest_few(rest, 3))
    return 0 if best == ALL_RANKS else LOW_CEILING - best
