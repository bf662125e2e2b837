/* The lock round the inbox:
 *
 *     aic_lock_state saved = AIC_LOCK(byte);  ...  AIC_UNLOCK(byte, saved);
 *
 * `byte` points at a uint8_t of the instance that is the lock's own, and starts as 0. The lock is
 * held for a few loads and stores, never across a callback, and is never nested.
 *
 * On Cortex-M, AVR and RISC-V it masks this core's interrupts; under an operating system it spins
 * on the byte. For an RTOS, several cores or another processor, define both macros, and
 * AIC_LOCK_STATE if what they save is not a uint32_t. AIC_LOCK_HEADER may name a file that does. */
#ifndef AIC_LOCK_H
#define AIC_LOCK_H

#include "aic_port.h"

#include <stdint.h>

#ifdef AIC_LOCK_HEADER
#include AIC_LOCK_HEADER
#endif

#if defined(AIC_LOCK) != defined(AIC_UNLOCK)
#error "Define both AIC_LOCK and AIC_UNLOCK, or neither."

#elif defined(AIC_LOCK)

#ifdef AIC_LOCK_STATE
typedef AIC_LOCK_STATE aic_lock_state;
#else
typedef uint32_t aic_lock_state;
#endif

#elif defined(__GNUC__) && \
    (defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__wasm__))

/* Safe between threads, but not from a signal handler, which could spin on its own thread. */
typedef uint8_t aic_lock_state;

AIC_INLINE aic_lock_state aic_take_byte(uint8_t *byte) {
    while (__atomic_exchange_n(byte, 1U, __ATOMIC_ACQUIRE) != 0U) {
    }
    return 0U;
}

#define AIC_LOCK(byte) aic_take_byte(byte)
#define AIC_UNLOCK(byte, saved) __atomic_store_n((byte), (saved), __ATOMIC_RELEASE)

#elif defined(_MSC_VER)

#include <intrin.h>

typedef char aic_lock_state;

AIC_INLINE aic_lock_state aic_take_byte(uint8_t *byte) {
    while (_InterlockedExchange8((volatile char *)byte, 1) != 0) {
    }
    return 0;
}

#define AIC_LOCK(byte) aic_take_byte(byte)
#define AIC_UNLOCK(byte, saved) ((void)_InterlockedExchange8((volatile char *)(byte), (saved)))

#elif defined(__GNUC__) && defined(__ARM_ARCH_PROFILE) && (__ARM_ARCH_PROFILE == 'M')

/* Needs privileged mode. Each "memory" keeps the C compiler from moving an access out. */
typedef uint32_t aic_lock_state;

AIC_INLINE aic_lock_state aic_mask_interrupts(void) {
    aic_lock_state saved;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(saved) : : "memory");
    return saved;
}

AIC_INLINE void aic_restore_interrupts(aic_lock_state saved) {
    __asm__ volatile("msr primask, %0" : : "r"(saved) : "memory");
}

#elif defined(__GNUC__) && defined(__AVR__)

typedef uint8_t aic_lock_state;

AIC_INLINE aic_lock_state aic_mask_interrupts(void) {
    aic_lock_state saved;
    __asm__ volatile("in %0, __SREG__\n\tcli" : "=r"(saved) : : "memory");
    return saved;
}

AIC_INLINE void aic_restore_interrupts(aic_lock_state saved) {
    __asm__ volatile("out __SREG__, %0" : : "r"(saved) : "memory");
}

#elif defined(__GNUC__) && defined(__riscv)

/* Needs machine mode. These are csrrci and csrs on the MIE bit of mstatus, spelt so that they
 * assemble whether or not -march names the Zicsr extension. */
typedef unsigned long aic_lock_state;

AIC_INLINE aic_lock_state aic_mask_interrupts(void) {
    aic_lock_state status;
    __asm__ volatile(".insn i 0x73, 7, %0, x8, 0x300" : "=r"(status) : : "memory");
    return status & 8U;
}

AIC_INLINE void aic_restore_interrupts(aic_lock_state saved) {
    __asm__ volatile(".insn i 0x73, 2, x0, %0, 0x300" : : "r"(saved) : "memory");
}

#else
#error \
    "An inbox needs a lock, and none is built in for this target: define AIC_LOCK and AIC_UNLOCK."
#endif

#ifndef AIC_LOCK
#define AIC_LOCK(byte) ((void)(byte), aic_mask_interrupts())
#define AIC_UNLOCK(byte, saved) ((void)(byte), aic_restore_interrupts(saved))
#endif

#endif
