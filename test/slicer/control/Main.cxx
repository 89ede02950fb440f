#include "itkVersion.h"

int
main()
{
  return itk::Version::GetITKMajorVersion() > 0 ? 0 : 1;
}
