#ifndef voxclass_test_tables_Refusal_h
#define voxclass_test_tables_Refusal_h

#include "voxclass/Error.h"

#include <gmock/gmock.h>

/** Matches a call that throws an Error whose message holds `part`. */
inline auto
IsRefusedWith(const std::string & part)
{
  return testing::ThrowsMessage<voxclass::Error>(testing::HasSubstr(part));
}

#endif
