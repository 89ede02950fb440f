#ifndef voxclass_cli_Json_h
#define voxclass_cli_Json_h

#include "job/Job.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace voxclass
{
using Json = nlohmann::ordered_json;

/** Paths and names need not be UTF-8, but JSON must. */
inline void
PrintJson(const Json & object)
{
  std::cout << object.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

inline Json
SecondsToJson(const Seconds & seconds)
{
  return { { "read", seconds.read }, { "compute", seconds.compute }, { "write", seconds.write } };
}

inline Json
ClassToJson(const ClassVolume & entry, int dimension)
{
  return {
    { "label", entry.label }, { "name", entry.name }, { "voxels", entry.voxels }, { SizeKey(dimension), entry.size }
  };
}

/** What DescribeModel() says. */
Json
ModelToJson(const ModelInfo & info);
} // namespace voxclass

#endif
