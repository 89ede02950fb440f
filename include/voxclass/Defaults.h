#ifndef voxclass_Defaults_h
#define voxclass_Defaults_h

namespace voxclass
{
/** What holds where a recipe leaves these unset and nothing else decides them. */
constexpr int DefaultClasses = 3;
constexpr int DefaultNeighbors = 15;
} // namespace voxclass

#endif
