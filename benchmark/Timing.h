#ifndef voxclass_benchmark_Timing_h
#define voxclass_benchmark_Timing_h

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkMetaImageIO.h"
#include "itkMetaImageIOFactory.h"

#include <chrono>
#include <iostream>

/** Makes and updates a new filter `runs` times, prints the seconds of each, and returns the last. */
template <typename TMaker>
auto
Time(int runs, TMaker make)
{
  decltype(make()) filter;
  for (int run = 0; run < runs; ++run)
  {
    filter = nullptr;
    const auto start = std::chrono::steady_clock::now();
    filter = make();
    filter->Update();
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  }
  return filter;
}

inline int
RunMain(int argc, char ** argv, void (*body)(const std::vector<std::string> &))
{
  try
  {
    itk::MetaImageIOFactory::RegisterOneFactory();
    body({ argv + 1, argv + argc });
    return EXIT_SUCCESS;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}

#endif
