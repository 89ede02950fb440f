#ifndef voxclass_Json_h
#define voxclass_Json_h

#include "core/Names.h"
#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <cmath>

/** Checked reading of model files. What these throw, Model::FromJSON reports as damage. */
namespace voxclass
{
using Json = nlohmann::json;

inline void
Expect(bool condition, const char * key)
{
  if (!condition)
  {
    throw Error("\"", key, "\" does not fit the rest");
  }
}

template <typename T>
T
ReadNumber(const Json & object, const char * key, double least, double most)
{
  const auto value = object.at(key).get<double>();
  Expect(value >= least && value <= most, key);
  return static_cast<T>(value);
}

/** An array of numbers within the range, however long. */
template <typename T>
std::vector<T>
ReadAnyNumbers(const Json & object, const char * key, double least = -3e38, double most = 3e38)
{
  std::vector<T> values;
  for (const auto value : object.at(key).get<std::vector<double>>())
  {
    Expect(value >= least && value <= most, key);
    values.push_back(static_cast<T>(value));
  }
  return values;
}

template <typename T>
std::vector<T>
ReadNumbers(const Json & object, const char * key, std::size_t count, double least = -3e38, double most = 3e38)
{
  auto values = ReadAnyNumbers<T>(object, key, least, most);
  Expect(values.size() == count, key);
  return values;
}

template <typename TEnum>
TEnum
ReadEnum(const Json & object, const char * key)
{
  return ParseEnum<TEnum>(object.at(key).get<std::string>(), key);
}
} // namespace voxclass

#endif
