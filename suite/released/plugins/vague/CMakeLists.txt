cmake_minimum_required(VERSION 3.25)
project(vague CXX)
find_package(b17 REQUIRED)
b17_add_stage(vague vague.cpp)
