#ifndef voxclass_report_Encoding_h
#define voxclass_report_Encoding_h

#include <cstdint>
#include <string>
#include <vector>

namespace voxclass::report
{
/** The bytes as a zlib stream, in base 64. */
std::string
Deflated(const void * bytes, std::size_t count);

/** A data URL of a JPEG picture. `pixels` holds rows of grey (1 component) or red, green and blue (3). */
std::string
JpegUrl(std::vector<std::uint8_t> pixels, int width, int components, int quality);
} // namespace voxclass::report

#endif
