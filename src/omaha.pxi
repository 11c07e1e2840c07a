# Omaha: exactly two hole cards with exactly three of the board.
# Each shape is read straight off the two sets of groups, so no five-card hand is ever formed.


cdef inline Ranks omaha_straight_top(Ranks hole, Ranks board) noexcept nogil:
    """A run plays if the hole has two of its ranks and the board three: the shared ones go where they are needed."""
    cdef Ranks top, run, tops = straight_tops(hole | board, 1)
    while tops:
        top = highest(tops)
        run = (top * 31 >> 4) | (<Ranks>(top == 8) << ACE)
        if without_lowest(hole & run) and without_lowest(without_lowest(board & run)):
            return top
        tops ^= top
    return 0


cdef inline int32_t shape(int place, Ranks made, Ranks kickers) noexcept nogil:
    """The score, or 0 where the made ranks or the kickers are missing."""
    return make_score(place, made, kickers) * ((made != 0) & (kickers != 0))


cdef int32_t omaha_by_ranks(Groups hole, Groups board, const HighRules *rules) noexcept nogil:
    """Each shape can draw on the hole in up to three ways. A later shape leans on the earlier ones being absent."""
    cdef Ranks held = lane(hole, 0), held_pairs = lane(hole, 1)
    cdef Ranks shown = lane(board, 0), shown_pairs = lane(board, 1), shown_trips = lane(board, 2)
    cdef Ranks matched = held & shown, pocket_set = 0, one_card_set = 0, made
    cdef int32_t best
    cdef bint has_trips = (held_pairs & shown) | (held & shown_pairs) | shown_trips

    if has_trips:
        made = highest(held_pairs & shown_pairs)
        best = max(
            shape(QUADS, made, highest(shown & ~made)), shape(QUADS, held & shown_trips, highest(held & ~shown_trips))
        )
        if best:
            return best
        pocket_set, one_card_set = highest(held_pairs & shown), highest(held & shown_pairs)
        best = max(
            shape(FULL_HOUSE, pocket_set, highest(shown_pairs & ~pocket_set)),
            shape(FULL_HOUSE, one_card_set, highest(matched & ~one_card_set)),
            shape(FULL_HOUSE, shown_trips, highest(held_pairs & ~shown_trips)),
        )
        if best:
            return best

    made = omaha_straight_top(held, shown)
    if made:
        return make_score(STRAIGHT, 0, made)

    if has_trips:
        return max(
            shape(TRIPS, pocket_set, highest_few(shown & ~pocket_set, 2)),
            shape(TRIPS, one_card_set, highest(held & ~one_card_set) | highest(shown & ~one_card_set)),
            shape(TRIPS, shown_trips, highest_few(held & ~shown_trips, 2)),
        )
    if shown_pairs:
        return omaha_on_paired_board(held, held_pairs, shown, highest(shown_pairs))
    if without_lowest(matched):
        made = highest_few(matched, 2)
        return make_score(TWO_PAIR, made, highest(shown ^ made))
    return max(
        shape(PAIR, highest(held_pairs), highest_few(shown, 3)),
        shape(PAIR, matched, highest(held ^ matched) | highest_few(shown ^ matched, 2)),
        make_score(HIGH_CARD, 0, highest_few(held, 2) | highest_few(shown, 3)) * ((matched | held_pairs) == 0),
    )


cdef inline int32_t omaha_on_paired_board(Ranks held, Ranks held_pairs, Ranks shown, Ranks pair) noexcept nogil:
    """Two pair or one, where `pair` is the board's best and there are no trips."""
    cdef Ranks matched = held & shown, best_match = highest(matched), two_matches = highest_few(matched, 2)
    if not (matched | held_pairs):
        return make_score(PAIR, pair, highest_few(held, 2) | highest(shown ^ pair))
    return max(
        make_score(TWO_PAIR, pair | highest(held_pairs), highest(shown ^ pair)) * (held_pairs != 0),
        make_score(TWO_PAIR, pair | best_match, highest(held ^ best_match)) * (matched != 0),
        make_score(TWO_PAIR, two_matches, highest(shown ^ two_matches)) * (two_matches != best_match),
    )


cdef int32_t omaha_by_suit(Ranks hole, Ranks board, const HighRules *rules) noexcept nogil:
    """Two or more hole cards and three or more board cards of one suit."""
    cdef Ranks top = omaha_straight_top(hole, board)
    if top:
        return make_score(STRAIGHT_FLUSH, 0, top)
    return make_score(FLUSH, 0, highest_few(hole, 2) | highest_few(board, 3))


cdef int32_t score_omaha(Hand hole, Hand board, const HighRules *rules) noexcept nogil:
    cdef int32_t best = omaha_by_ranks(group(hole), group(board), rules)
    cdef int suit = suit_with(lane_sizes(board), 3)
    if suit >= 0 and without_lowest(lane(hole, suit)):
        return max(best, omaha_by_suit(lane(hole, suit), lane(board, suit), rules))
    return best
