/* The hash functions. They tell data apart, but none of them resists an attacker. */
#ifndef RECBENCH_BASE_HASH_H
#define RECBENCH_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* ---- For general use. No stored result holds these, so they are free to change. */

/* Adds a number to a hash, which may start as any value. */
static inline uint64_t hash_with(uint64_t hash, uint64_t value) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ value) * golden_ratio + 1;
    /* A product carries bits only upwards, so this shift brings the high ones down. */
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_with_bytes(uint64_t hash, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = hash_with(hash, (unsigned char)bytes[i]);
    return hash;
}

/* ---- Two variants of FNV whose values are in users' baseline files, so they must never change. */

/* The digest of a function's value starts as this, and takes in one word at a time. */
#define VALUE_DIGEST_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t value_digest_with(uint64_t digest, uint64_t word) {
    const uint64_t fnv_prime = UINT64_C(0x100000001B3);
    digest = (digest * fnv_prime) ^ word;
    /* A product carries bits only upwards, so this shift brings the high ones down. */
    return digest ^ (digest >> 29);
}

/* The hash that identifies a library's file starts as 0, and takes in one byte at a time. */
static inline uint32_t library_hash_with(uint32_t hash, unsigned char byte) {
    const uint32_t fnv_prime = 16777619;
    return (hash ^ byte) * fnv_prime;
}

#endif
