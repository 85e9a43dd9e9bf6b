"""The role model, fitted on real prose that is set out in many ways."""
