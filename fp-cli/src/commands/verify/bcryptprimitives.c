/* Rust's library imports this from bcryptprimitives.dll, which Wine 8 lacks. Without it, a program
   exits before main and prints nothing. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) {
    return size <= MAXDWORD && RtlGenRandom(data, (ULONG)size);
}
