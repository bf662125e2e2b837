/* All that depends on the C compiler or the processor, apart from locking. */
#ifndef AIC_PORT_H
#define AIC_PORT_H

#include <stdint.h>

/* AIC_INLINE is for functions that fold away once their constant arguments are known, and
 * AIC_OUTLINE for rare paths that would crowd a common one. An agent uses only some of each. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(AIC_NO_FOLDING)
#define AIC_INLINE static inline __attribute__((always_inline, unused))
#elif defined(__GNUC__)
#define AIC_INLINE static inline __attribute__((unused))
#else
#define AIC_INLINE static inline
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE__)
/* Without optimisation, gcc keeps an unused function unless it is inline. */
#define AIC_STATIC static inline __attribute__((unused))
#define AIC_OUTLINE static inline __attribute__((unused))
#elif defined(__GNUC__)
#define AIC_STATIC static __attribute__((unused))
#define AIC_OUTLINE static __attribute__((noinline, unused))
#else
#define AIC_STATIC static inline
#define AIC_OUTLINE static inline
#endif

/* For a function that is one large switch on a number from the tables. With -Os, a Cortex-M0 finds
 * the case through a library call of a dozen instructions; a plain jump table takes four, and some
 * more flash. Define AIC_SMALL_SWITCHES to keep the call; an agent that searches always does, as
 * its time goes elsewhere. Before version 12, gcc would drop the command line's other options for
 * such a function. */
#if defined(__GNUC__) && (__GNUC__ >= 12) && !defined(__clang__) && defined(__thumb__) && \
    !defined(__thumb2__) && defined(__OPTIMIZE_SIZE__) && !defined(AIC_SMALL_SWITCHES)
#ifdef AIC_USES_SEARCH
#define AIC_JUMP_TABLE AIC_STATIC
#else
#define AIC_JUMP_TABLE \
    AIC_STATIC __attribute__((optimize("O2", "no-reorder-blocks", "no-inline-functions")))
#endif
#define AIC_NO_SUCH_CASE __builtin_unreachable()
#else
#define AIC_JUMP_TABLE AIC_STATIC
#define AIC_NO_SUCH_CASE (void)0
#endif

/* In a loop that the C compiler would otherwise replace with a call of memmove. */
#ifdef __GNUC__
#define AIC_KEEP_LOOP __asm__ __volatile__("")
#else
#define AIC_KEEP_LOOP (void)0
#endif

/* For the heart of a loop: copied into its callers, unless the build is for size. */
#ifdef __OPTIMIZE_SIZE__
#define AIC_HOT AIC_STATIC
#else
#define AIC_HOT AIC_INLINE
#endif

/* Between these two lies code that follows the .ai file. There a parameter may have the name of
 * some header's global, and a comparison may be one whose answer a C compiler can tell in advance.
 */
#ifdef __GNUC__
#define AIC_BEGIN_AGENT_CODE                                                      \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") \
        _Pragma("GCC diagnostic ignored \"-Wtype-limits\"") AIC_ALLOW_TAUTOLOGIES
#define AIC_END_AGENT_CODE _Pragma("GCC diagnostic pop")
#else
#define AIC_BEGIN_AGENT_CODE
#define AIC_END_AGENT_CODE
#endif

/* Between these two lie the accessors of the tables and the instance. Once it has folded some of
 * the tables, gcc warns of indices on ways that the others rule out. The simulator checks each
 * access. */
#if defined(__GNUC__) && !defined(__clang__)
#define AIC_BEGIN_ACCESSORS                                                        \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpragmas\"") \
        _Pragma("GCC diagnostic ignored \"-Warray-bounds\"")                       \
            _Pragma("GCC diagnostic ignored \"-Wstringop-overflow\"")
#define AIC_END_ACCESSORS _Pragma("GCC diagnostic pop")
#else
#define AIC_BEGIN_ACCESSORS
#define AIC_END_ACCESSORS
#endif

#if defined(__clang__) || (defined(__GNUC__) && (__GNUC__ >= 6))
#define AIC_ALLOW_TAUTOLOGIES _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")
#else
#define AIC_ALLOW_TAUTOLOGIES
#endif

/* The number of the lowest bit that is set in `bits`, which is not 0. */
AIC_INLINE unsigned aic_lowest_bit(uint32_t bits) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__) || defined(__ARM_FEATURE_CLZ))
    return (unsigned)__builtin_ctz(bits);
#else
    unsigned number = 0U;
    for (uint32_t rest = bits; (rest & 1U) == 0U; rest >>= 1) {
        number++;
    }
    return number;
#endif
}

/* Tables are declared AIC_FLASH, and each cell is read by the macro of its width. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define AIC_FLASH PROGMEM
#define AIC_READ8(cell) pgm_read_byte(&(cell))
#define AIC_READ16(cell) pgm_read_word(&(cell))
#define AIC_READ32(cell) pgm_read_dword(&(cell))
#else
#define AIC_FLASH
#define AIC_READ8(cell) (cell)
#define AIC_READ16(cell) (cell)
#define AIC_READ32(cell) (cell)
#endif

#endif
