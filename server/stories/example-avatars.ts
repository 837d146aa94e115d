// Shapes only, because text would need fonts on the machine that renders them.

const svg = (shapes: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 256 256">${shapes}</svg>`;

export const CHARACTER_SVG = svg(`
  <rect width="256" height="256" fill="#1b2c47"/>
  <path d="M0 70 256 10v110z" fill="#f7d774" opacity=".3"/>
  <path d="M30 256c4-40 36-60 72-62h52c36 2 68 22 72 62z" fill="#e0a526"/>
  <path d="M96 176h64v34q-32 16-64 0z" fill="#e9e4d8"/>
  <path d="M70 160c-14-40-6-84 58-84s72 44 58 84z" fill="#c9cdd4"/>
  <path d="M82 100h92v36c0 30-21 52-46 52s-46-22-46-52z" fill="#dba57f"/>
  <path d="M74 98c0-36 24-56 54-56s54 20 54 56z" fill="#a8362f"/>
  <rect x="68" y="88" width="120" height="22" rx="10" fill="#c2463c"/>
  <g fill="#27303f"><circle cx="108" cy="134" r="5"/><circle cx="148" cy="134" r="5"/></g>
  <g fill="none" stroke-linecap="round" stroke-width="4">
    <path d="M96 121l22 4M138 123l22-6" stroke="#f1f2f4"/>
    <path d="M123 150q5 4 10 0M94 146l8 2M162 146l-8 2" stroke="#b97f59" stroke-width="3"/>
    <path d="M114 167q14 1 28-3" stroke="#7d3a34"/>
  </g>`);

export const GUIDE_SVG = svg(`
  <rect width="256" height="256" fill="#3f86a8"/>
  <path d="M0 200q32-18 64 0t64 0 64 0 64 0v56H0z" fill="#2b6584"/>
  <path d="M46 256c0-50 16-70 18-126 2-44 26-68 60-68s54 26 54 62c0 50 14 80 14 132z" fill="#f7f7f4"/>
  <path d="M26 256c2-36 18-62 42-70 24 14 36 40 36 70z" fill="#9aa4b0"/>
  <path d="M166 112c30 0 58 6 66 28l-12-4c-4 10-30 12-54 8q-10-16 0-32z" fill="#f2b72c"/>
  <path d="M164 130l56 5" stroke="#b9821a" stroke-width="3" stroke-linecap="round"/>
  <circle cx="205" cy="139" r="4" fill="#d2402f"/>
  <circle cx="138" cy="110" r="11" fill="#f3dd8a"/><circle cx="140" cy="110" r="5" fill="#27303f"/>
  <path d="M122 97l32 5" stroke="#6b7480" stroke-width="5" stroke-linecap="round"/>`);
