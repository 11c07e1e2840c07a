# What the core takes from C and from the layers below it, and the choice of kernel.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS, PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport Py_TYPE, PyObject, PyObject_RichCompare, PyTypeObject
from libc.math cimport sqrt
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset, strcmp

import operator
import os
import sys
from collections.abc import Sequence

from cpoker import _games, _inputs, _text

cdef extern from "bits.h" nogil:
    int highest_index(uint32_t bits)
    int lowest_index(uint32_t bits)

cdef extern from "vector.h" nogil:
    const char *VECTOR_NAME
    enum: BLOCK
    bint vectors_available()

cdef extern from "columns.h" nogil:
    enum: TRANSPOSE_SLACK
    void transpose_rows(const uint8_t *rows, int width, uint8_t *columns)
    bint columns_are_valid(const uint8_t *columns, int width, int lowest_card)
    bint narrow16(const char *source, int count, uint8_t *ids)
    bint narrow32(const char *source, int count, uint8_t *ids)
    bint narrow64(const char *source, int count, uint8_t *ids)

cdef extern from "high_kernel.h" nogil:
    ctypedef struct HighRules:
        uint16_t low_ace, trips, straight, flush, full_house
    void score_high_columns(const uint8_t **columns, int size, const HighRules *rules, int32_t *out)
    void score_high_counts(
        const uint16_t *held, const uint16_t *ones, const uint16_t *twos, const uint16_t *fours, int count,
        const HighRules *rules, int32_t *out,
    )

cdef extern from "sampling.h" nogil:
    ctypedef struct Random:
        pass
    ctypedef struct Dealing:
        int given, drawn, live, gaps
        int8_t gap_start[52]
        int8_t gap_length[52]
    void seed_random(Random *random, uint64_t seed, uint64_t chunk)
    uint64_t random_bits(Random *random)
    void deal_block(bint vectors, Random *random, const Dealing *dealing, int8_t *columns)
    void challenge(bint vectors, const int32_t *scores, int count, int seat, int32_t *best, uint32_t *winners)

cdef bint use_vectors = vectors_available() and os.environ.get("CPOKER_KERNEL") != "portable"

NAME = "c"
KERNEL = VECTOR_NAME.decode() if use_vectors else "portable"
