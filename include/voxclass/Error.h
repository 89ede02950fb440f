#ifndef voxclass_Error_h
#define voxclass_Error_h

#include "itkMacro.h"
#include "voxclass/Text.h"

#include <string>

namespace voxclass
{
/** A refusal: one sentence that names the file, class or option, and the way out. */
class Error : public itk::ExceptionObject
{
public:
  template <typename... TParts>
  explicit Error(const std::string & first, const TParts &... rest)
    : itk::ExceptionObject("", 0, Text(first, rest...), "VoxelClassifiers")
  {}

  const char *
  what() const noexcept override
  {
    return this->GetDescription();
  }
};

/** An option, or a combination of options, that is wrong whatever the images hold. */
class UsageError : public Error
{
public:
  using Error::Error;
};
} // namespace voxclass

#endif
