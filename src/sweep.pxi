# Exact equity of each of many combos against one range, in time that is linear in the combos.
#
# On each board the combos are taken from the weakest up, with a running total of the villain's weight and of the
# weight on each card. What a combo beats is then the total, less the weight on its own two cards.
# Combos that must score alike share a class, so only classes are scored and sorted.

cdef enum:
    RANK_CLASSES = 91  # two ranks; numbered as multisets are
    SUIT_CLASSES = 92  # the two, one or no ranks that a combo has in a suit
    CLASSES = RANK_CLASSES + 4 * SUIT_CLASSES

cdef struct Member:
    Hand hand
    int64_t weight  # in the villain's range. It is an integer, so that subtracting it loses nothing.
    uint16_t place  # among the hero's combos
    uint8_t high, low

cdef struct Side:
    int first[CLASSES + 1]
    Member members[5 * ALL_COMBOS]  # each combo is in one class by rank, and in one for each suit

cdef struct Scored:
    int32_t score
    int kind  # its class

cdef struct Sweeping:
    const Game *game
    const Side *hero
    const Side *villain
    const Ranks *suit_classes
    int all_swaps, ranked_count
    Scored ranked[RANK_CLASSES]  # the rank classes in use, weakest first on the multiset in hand
    double below[ALL_COMBOS]
    double up_to[ALL_COMBOS]


cdef inline void sort_scored(Scored *items, int count) noexcept nogil:
    """An insertion sort: the lists are short, and start nearly in order."""
    cdef int index, place
    cdef Scored item
    for index in range(1, count):
        item, place = items[index], index
        while place and items[place - 1].score > item.score:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item


cdef inline bint in_use(const Sweeping *sweep, int kind) noexcept nogil:
    cdef int heroes = sweep.hero.first[kind + 1] - sweep.hero.first[kind]
    return heroes or sweep.villain.first[kind + 1] != sweep.villain.first[kind]


cdef struct Filter:  # a member plays if it has none of `without` and some of `within`
    Hand without, within


cdef inline int64_t if_playing(int64_t value, Hand hand, Filter playing) noexcept nogil:
    return value & -<int64_t>((hand & playing.without == 0) & (hand & playing.within != 0))


cdef inline void credit_hero(
    const Side *hero, int kind, Filter playing, int64_t total, const int64_t *on_card, bint with_own, double alike,
    double *sums,
) noexcept nogil:
    """The villain's copy of the same combo is on both cards, so once it is in the totals it is taken off twice."""
    cdef const Member *member = hero.members + hero.first[kind]
    cdef const Member *end = hero.members + hero.first[kind + 1]
    cdef int64_t weight
    while member != end:
        weight = total - on_card[member.high] - on_card[member.low] + (member.weight if with_own else 0)
        sums[member.place] += alike * if_playing(weight, member.hand, playing)
        member += 1


cdef inline int64_t add_villain(const Side *villain, int kind, Filter playing, int64_t *on_card) noexcept nogil:
    cdef const Member *member = villain.members + villain.first[kind]
    cdef const Member *end = villain.members + villain.first[kind + 1]
    cdef int64_t weight, added = 0
    while member != end:
        weight = if_playing(member.weight, member.hand, playing)
        on_card[member.high] += weight
        on_card[member.low] += weight
        added += weight
        member += 1
    return added


cdef int merge_flushes(const Sweeping *sweep, Ranks shown, int suit, Scored *merged) noexcept nogil:
    """The rank classes and the suit's flush classes together, weakest first. Gives their number."""
    cdef Scored flushes[SUIT_CLASSES]
    cdef int index, kind, count = 0, at = 0, size = size_of(shown)
    cdef Ranks held
    for index in range(SUIT_CLASSES):
        held, kind = sweep.suit_classes[index], RANK_CLASSES + suit * SUIT_CLASSES + index
        if size + (held != 0) + (without_lowest(held) != 0) >= 5 and not held & shown and in_use(sweep, kind):
            flushes[count] = Scored(score_suit(held | shown, sweep.game.rules), kind)
            count += 1
    sort_scored(flushes, count)
    for index in range(sweep.ranked_count):
        while at < count and flushes[at].score < sweep.ranked[index].score:
            merged[index + at] = flushes[at]
            at += 1
        merged[index + at] = sweep.ranked[index]
    memcpy(merged + sweep.ranked_count + at, flushes + at, (count - at) * sizeof(Scored))
    return sweep.ranked_count + count


cdef void sweep_board(Sweeping *sweep, Hand board, double alike) noexcept nogil:
    cdef Scored merged[RANK_CLASSES + SUIT_CLASSES]
    cdef const Scored *order = sweep.ranked
    cdef Filter filters[2]  # for a class by rank, which leaves out the combos that flush; and for a class by suit
    cdef int64_t on_card[MAX_CARDS]
    cdef int64_t total = 0
    cdef uint64_t sizes = lane_sizes(board)
    cdef int index, kind, end, start = 0, count = sweep.ranked_count, suit = suit_with(sizes, 3)
    cdef Hand suited
    filters[0] = filters[1] = Filter(board, ~<Hand>0)
    if suit >= 0:
        order, count = merged, merge_flushes(sweep, lane(board, suit), suit, merged)
        suited = <Hand>ALL_RANKS << 16 * suit
        filters[0].within = ~suited if lane(sizes, suit) < 5 else 0
        filters[0].without |= suited if lane(sizes, suit) == 4 else 0
    memset(on_card, 0, sizeof(on_card))

    while start < count:
        end = start
        while end < count and order[end].score == order[start].score:
            kind = order[end].kind
            credit_hero(sweep.hero, kind, filters[kind >= RANK_CLASSES], total, on_card, False, alike, sweep.below)
            end += 1
        for index in range(start, end):
            kind = order[index].kind
            total += add_villain(sweep.villain, kind, filters[kind >= RANK_CLASSES], on_card)
        for index in range(start, end):
            kind = order[index].kind
            credit_hero(sweep.hero, kind, filters[kind >= RANK_CLASSES], total, on_card, True, alike, sweep.up_to)
        start = end


cdef void sweep_suits(Sweeping *sweep, int multiset, Hand board, Hand live, Twins twins) noexcept nogil:
    """Gives suits to the multiset's deepest rank in each way, and then to the rest of it."""
    if not multiset:
        sweep_board(sweep, board, sweep.all_swaps // count_swaps(twins))
        return
    cdef int depth = MULTISETS.deepest[multiset]
    cdef Hand choices = live & rank_at(depth), cards = choices
    cdef Twins refined
    while cards:
        refined = twins
        if total_of(cards >> ACE - depth) == MULTISETS.copies[multiset] and refine(&refined, cards):
            sweep_suits(sweep, MULTISETS.rest[multiset], board | cards, live, refined)
        cards = (cards - 1) & choices


cdef void sweep_multiset(Sweeping *sweep, int multiset, Hand board, Hand live, Twins twins) noexcept nogil:
    cdef Groups shown = join_groups(group(board), MULTISETS.groups[multiset])
    cdef Scored *item
    for index in range(sweep.ranked_count):
        item = &sweep.ranked[index]
        item.score = high_by_ranks(MULTISETS.groups[MULTISETS.first[2] + item.kind], shown, sweep.game.rules)
    sort_scored(sweep.ranked, sweep.ranked_count)
    sweep_suits(sweep, multiset, board, live, twins)


cdef inline int class_of(const Member *member, int way) noexcept nogil:
    """Way 0 is by rank, and ways 1 to 4 are by each suit. Classes of a suit rise with their ranks."""
    cdef Ranks held = lane(member.hand, way - 1) if way else 0
    cdef int top = highest_index(held | 1)
    if not way:
        return MULTISETS.plus[MULTISETS.plus[0][ACE - member.high // 4]][ACE - member.low // 4] - MULTISETS.first[2]
    cdef int index = 1 + top * (top + 1) // 2 + (1 + lowest_index(held) if without_lowest(held) else 0) if held else 0
    return RANK_CLASSES + (way - 1) * SUIT_CLASSES + index


cdef fill_side(Side *side, combos, dict weights, Ranks *suit_classes):
    """A counting sort of the combos into their classes."""
    cdef Member listed[ALL_COMBOS]
    cdef int filled[CLASSES]
    cdef int place, way, kind, count = 0
    cdef Combo combo
    for index in combos:
        if count == ALL_COMBOS or not 0 <= index < ALL_COMBOS:
            raise SystemError("an unchecked range reached the core")
        combo = combo_at(index)
        listed[count] = Member(combo.hand, weights.get(index, 0), count, combo.high, combo.low)
        for way in range(5):
            side.first[class_of(&listed[count], way) + 1] += 1
        count += 1
    for kind in range(CLASSES):
        filled[kind] = side.first[kind]
        side.first[kind + 1] += side.first[kind]
    for place in range(count):
        for way in range(5):
            kind = class_of(&listed[place], way)
            side.members[filled[kind]] = listed[place]
            filled[kind] += 1
            if way:
                suit_classes[(kind - RANK_CLASSES) % SUIT_CLASSES] = lane(listed[place].hand, way - 1)


@cython.final
cdef class Sweep(Table):
    """The boards of a spot in a two-card game, in `size` groups, for the hero's combos against the villain's."""

    cdef Side hero, villain
    cdef Ranks suit_classes[SUIT_CLASSES]
    cdef int hero_count
    cdef readonly int size

    def __cinit__(self, spot, hero, dict villain):
        fill_side(&self.hero, hero, villain, self.suit_classes)
        fill_side(&self.villain, villain, villain, self.suit_classes)
        self.hero_count = len(hero)
        self.size = count_multisets(13 - self.game.lowest_card // 4, self.to_come)

    def count(self, int start, int stop):
        """For each of the hero's combos, summed over these boards: the weight it beats, and beats or ties."""
        cdef int index, first = MULTISETS.first[self.to_come]
        cdef Sweeping *sweep = <Sweeping *>allocate(sizeof(Sweeping))
        sweep.game, sweep.hero, sweep.villain = self.game, &self.hero, &self.villain
        sweep.suit_classes, sweep.all_swaps = self.suit_classes, count_swaps(self.twins)
        try:
            with nogil:
                for index in range(RANK_CLASSES - 1, -1, -1):
                    if in_use(sweep, index):
                        sweep.ranked[sweep.ranked_count].kind = index
                        sweep.ranked_count += 1
                for index in range(max(start, 0), min(stop, self.size)):
                    sweep_multiset(sweep, first + index, self.board, self.live, self.twins)
            return (
                [sweep.below[index] for index in range(self.hero_count)],
                [sweep.up_to[index] for index in range(self.hero_count)],
            )
        finally:
            free(sweep)
