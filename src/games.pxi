# How each game is scored. What it deals comes from cpoker._games.

ctypedef int32_t (*Scorer)(Hand hole, Hand board, const HighRules *rules) noexcept nogil
ctypedef int32_t (*SuitScorer)(Ranks hole, Ranks board, const HighRules *rules) noexcept nogil

cdef struct Game:
    Scorer score
    Scorer score_low  # NULL unless the pot is split
    const HighRules *rules  # NULL unless the vector kernel can score it

    # With a full board, a score is the greater of these two. Equity counts boards by each apart.
    Scorer by_ranks  # takes Groups
    SuitScorer by_suit
    int fewest_suited  # a flush needs this many hole cards of the suit

    uint32_t hole_sizes, board_sizes, total_sizes  # bit n: n cards are allowed
    int lowest_card
    Hand deck

cdef Game GAMES[16]
cdef dict GAME_NUMBERS = {}


cdef uint32_t as_bits(sizes):
    return sum([1 << size for size in sizes])


cdef add_game(str name, Scorer score, const HighRules *rules=NULL, Scorer score_low=NULL):
    shape = _games.GAMES[name]
    cdef Game *game = &GAMES[len(GAME_NUMBERS)]
    GAME_NUMBERS[name] = len(GAME_NUMBERS)
    game.score, game.score_low, game.rules = score, score_low, rules
    if shape.two_from_hole:
        game.by_ranks, game.by_suit, game.fewest_suited = omaha_by_ranks, omaha_by_suit, 2
    else:
        game.by_ranks, game.by_suit, game.fewest_suited = high_by_ranks, high_by_suit, 0
    game.hole_sizes, game.board_sizes = as_bits(shape.hole), as_bits(shape.board)
    game.total_sizes = as_bits(shape.together)
    game.lowest_card = shape.lowest_card
    for card in shape.deck:
        game.deck |= CARD_BITS[card]


add_game("holdem", score_high, &STANDARD)
add_game("draw", score_high, &STANDARD)
add_game("shortdeck", score_high, &SHORT)
add_game("shortdeck-trips", score_high, &SHORT_TRIPS)
add_game("omaha", score_omaha)
add_game("omaha8", score_omaha, NULL, score_omaha_low)
add_game("stud", score_high, &STANDARD)
add_game("stud8", score_high, &STANDARD, score_stud_low)
add_game("razz", score_ace_to_five)
add_game("deuce7", score_deuce_to_seven)
add_game("badugi", score_badugi)


cdef inline const Game *find_game(name, bint low) except NULL:
    if name is "holdem" and not low:
        return &GAMES[0]
    number = GAME_NUMBERS.get(name) if type(name) is str else None
    if number is None or low and GAMES[<int>number].score_low == NULL:
        number = GAME_NUMBERS[_games.find_game(name, low).name]
    return &GAMES[<int>number]


cdef inline bint sizes_fit(const Game *game, int hole_size, int board_size) noexcept nogil:
    if hole_size + board_size >= 32:
        return False
    cdef uint32_t apart = game.hole_sizes >> hole_size & game.board_sizes >> board_size
    return apart & game.total_sizes >> hole_size + board_size & 1


cdef inline int32_t score_in(const Game *game, bint low, Hand hole, Hand board) noexcept nogil:
    if low:
        return game.score_low(hole, board, NULL)
    if game.rules != NULL:
        return score_high(hole, board, game.rules)
    return game.score(hole, board, NULL)
