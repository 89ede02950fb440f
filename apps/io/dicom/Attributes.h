#ifndef voxclass_io_dicom_Attributes_h
#define voxclass_io_dicom_Attributes_h

#include "gdcmDataSet.h"
#include "gdcmSequenceOfItems.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <optional>
#include <sstream>

namespace voxclass
{
/** The attributes of a file, or of one item of a sequence. */
class Attributes
{
public:
  Attributes() = default;
  explicit Attributes(const gdcm::DataSet & set)
    : m_Set(&set)
  {}

  bool
  Exists() const
  {
    return m_Set != nullptr;
  }

  std::string
  Bytes(const gdcm::Tag & tag) const
  {
    const gdcm::ByteValue * value = Has(tag) ? m_Set->GetDataElement(tag).GetByteValue() : nullptr;
    return value != nullptr && value->GetPointer() != nullptr ? std::string(value->GetPointer(), value->GetLength())
                                                              : "";
  }

  std::string
  String(const gdcm::Tag & tag) const
  {
    std::string text = Bytes(tag);
    text.erase(text.find_last_not_of({ " \0", 2 }) + 1);
    return text.erase(0, text.find_first_not_of(' '));
  }

  /** The values of a decimal or integer string, as far as they are finite numbers. */
  std::vector<double>
  Numbers(const gdcm::Tag & tag) const
  {
    std::string text = String(tag);
    std::replace(text.begin(), text.end(), '\\', ' ');
    std::replace(text.begin(), text.end(), ',', '.');
    std::istringstream stream(text);
    return { std::istream_iterator<double>(stream), {} };
  }

  std::optional<double>
  Number(const gdcm::Tag & tag) const
  {
    const std::vector<double> numbers = Numbers(tag);
    return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
  }

  template <typename T>
  std::optional<T>
  Binary(const gdcm::Tag & tag) const
  {
    const std::string bytes = Bytes(tag);
    if (bytes.size() < sizeof(T))
    {
      return {};
    }
    T value;
    std::memcpy(&value, bytes.data(), sizeof(T));
    return value;
  }

  std::vector<Attributes>
  Items(const gdcm::Tag & tag) const
  {
    const auto sequence =
      Has(tag) ? m_Set->GetDataElement(tag).GetValueAsSQ() : gdcm::SmartPointer<gdcm::SequenceOfItems>();
    std::vector<Attributes> items;
    for (std::size_t i = 1; sequence && i <= sequence->GetNumberOfItems(); ++i)
    {
      items.emplace_back(sequence->GetItem(i).GetNestedDataSet()).m_Owner = sequence;
    }
    return items;
  }

  Attributes
  FirstItem(const gdcm::Tag & tag) const
  {
    const std::vector<Attributes> items = Items(tag);
    return items.empty() ? Attributes() : items[0];
  }

private:
  bool
  Has(const gdcm::Tag & tag) const
  {
    return m_Set != nullptr && m_Set->FindDataElement(tag);
  }

  const gdcm::DataSet * m_Set = nullptr;
  gdcm::SmartPointer<gdcm::SequenceOfItems> m_Owner;
};
} // namespace voxclass

#endif
