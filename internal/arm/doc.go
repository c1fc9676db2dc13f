// Package arm emulates the Cortex-M0 and Cortex-M4F processors.
package arm
