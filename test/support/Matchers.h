#ifndef voxclass_test_Matchers_h
#define voxclass_test_Matchers_h

#include "voxclass/Error.h"

#include <gmock/gmock.h>

namespace voxclass
{
/** Matches a function that throws an Error whose message holds these words. */
template <typename TError = Error>
auto
Refuses(const std::string & words)
{
  return testing::ThrowsMessage<TError>(testing::HasSubstr(words));
}

inline auto
HasNote(const std::string & words)
{
  return testing::Contains(testing::HasSubstr(words));
}
} // namespace voxclass

#endif
