#ifndef voxclass_Elementwise_h
#define voxclass_Elementwise_h

#include "core/Block.h"

/** SIMD arithmetic on single columns, value by value. Everything is read and written in whole packets. */
namespace voxclass
{
/** output = (input - offset) * factor */
void
ShiftAndScale(const float * input, float offset, float factor, std::int64_t count, float * output);

/** output = first * second */
void
Multiply(const float * first, const float * second, std::int64_t count, float * output);

/** output += factor * input */
void
AddScaled(const float * input, float factor, std::int64_t count, float * output);

/** output = values * exp(-logarithms) */
void
DivideByExponential(const float * values, const float * logarithms, std::int64_t count, float * output);

void
Clamp(float * values, float lowest, float highest, std::int64_t count);

void
Fill(const BlockView & block, float value);
} // namespace voxclass

#endif
